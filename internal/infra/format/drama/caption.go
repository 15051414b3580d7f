package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// Writers put tags, on-screen panels, system messages and action in 【】. This file distinguishes the action.

const (
	// subjectLength is the length in bytes of the shortest Chinese name.
	subjectLength = 6
	// maxTagLength is in bytes.
	maxTagLength = 36
)

func isSubtitle(text string) bool {
	return strings.HasPrefix(text, "字幕 ") || strings.HasPrefix(text, "字幕") && strings.ContainsAny(text[:min(len(text), 15)], "：:】“")
}

func isCentered(body string) bool {
	return strings.HasPrefix(body, ">") && strings.HasSuffix(body, "<")
}

// isBracketedCaption reports whether body starts with 【 and is a short tag, the entries of a panel or a system message.
func isBracketedCaption(body string) bool {
	const maxEntryLabelLength = 18
	content, ok := strings.CutPrefix(body, "【")
	if !ok {
		return false
	}
	content, rest, _ := strings.Cut(content, "】")
	if rest != "" && !strings.HasSuffix(rest, "】") || rest != "" && classifyLabel(content) == actionLabel {
		return false
	}
	label, _, hasLabel := strings.Cut(content, "：")
	return hasLabel && len(label) <= maxEntryLabelLength || isSystemMessage(content) ||
		rest == "" && utf8.RuneCountInString(content) <= maxTagLength/3 && !strings.ContainsAny(content, "，。") && !isShortAction(content)
}

// isSystemMessage reports whether text addresses a character, as a notification or a game's system does.
func isSystemMessage(text string) bool {
	return textutil.HasAnyPrefix(text, "叮", "恭喜", "检测", "警告", "系统", "当前") || strings.Contains(text, "宿主") || strings.Contains(text, "好感度") ||
		!strings.ContainsAny(text, "“\"") && (strings.ContainsAny(text, "我你您") || textutil.HasAnySuffix(text, "！", "？"))
}

// isShortAction reports whether text has a verb or a mood after its subject.
func isShortAction(text string) bool {
	return len(text) > 2*subjectLength && mayBeShortAction(text) && (strings.ContainsAny(text[subjectLength:], deliveryCharacters) || strings.Contains(text, "传来"))
}

// mayBeShortAction reports whether text is long enough for a subject and a verb, has no term of camera work or editing,
// and does not end like a location.
func mayBeShortAction(text string) bool {
	return len(text) >= 2*subjectLength && hasHanAt(text, 3) && !strings.ContainsAny(text, "闪镜幕卡效切写忆梦叮！+-：") &&
		!strings.Contains(text, "画面") && !strings.Contains(text, "开始") && !textutil.HasAnySuffix(text, "室", "家", "房", "厅", "院", "府", "别墅", "视角", ".")
}
