package drama

import (
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// parseSectionStart is [parseSectionTitle] for body, the text of a note with markup m. A Markdown heading is a title
// already, so its wording needs less evidence.
func parseSectionStart(m markup, body string) (parseMode, bool) {
	mode, ok := parseSectionTitle(body)
	if !ok && m.isMarkdownHeading && isCommentaryTitle(trimTitle(body)) {
		return commentaryMode, true
	}
	return mode, ok
}

// parseSectionTitle reports whether text is the title of a section of notes (二、人物小传) or of the script (正文), and
// returns the mode that the section is parsed in.
func parseSectionTitle(text string) (parseMode, bool) {
	if len(text) > 72 || strings.HasSuffix(text, "。") || len(text) > 24 && strings.HasSuffix(text, ".") {
		return scriptMode, false
	}
	afterNumeral := strings.TrimLeft(text, "一二三四五六七八九十")
	isNumbered := len(afterNumeral) < len(text) && strings.HasPrefix(afterNumeral, "、")
	text = trimTitle(text)
	for _, prefix := range []string{"集", "本集", "分集", "全剧", "故事", "剧情", "剧本", "内容", "主要", "出场", "核心", "句话"} {
		text = strings.TrimPrefix(text, prefix)
	}
	switch text {
	case "正文":
		return scriptMode, true
	case "人物小传", "人物介绍", "人物简介", "人物设定", "人物关系", "人物表", "人物", "人设", "角色小传", "角色介绍", "角色设定", "角色表", "角色", "登場人物",
		"人物介紹", "角色介紹", "人物設定", "角色設定", "人物小傳", "大綱", "簡介",
		"梗概", "大纲", "简纲", "集纲", "细纲", "概括", "简介", "概要", "摘要", "卖点", "看点", "背景", "世界观", "基本信息", "附录", "备注", "自检", "自检记录", "创作说明", "下集预告",
		"Cast", "CAST", "Characters", "CHARACTERS", "Cast of Characters", "DRAMATIS PERSONAE", "Dramatis Personae", "Synopsis", "SYNOPSIS":
		return notesMode, true
	}
	if isNumbered && isCommentaryTitle(text) {
		return commentaryMode, true
	}
	return scriptMode, false
}

// trimTitle returns text without its number, its punctuation and a remark in parentheses.
func trimTitle(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool {
		return !textutil.IsLatin(r) && (!unicode.IsLetter(r) || textutil.IsOneOf("一二三四五六七八九十", r))
	})
	for _, bracket := range [...]string{"（", "("} {
		if i := strings.Index(text, bracket); i > 0 {
			text = textutil.TrimInvisible(text[:i])
		}
	}
	return text
}

// isCommentaryTitle reports whether title names a text about the script, such as 拍摄建议, and not a part of it.
func isCommentaryTitle(title string) bool {
	return textutil.HasAnySuffix(title, "建议", "说明", "分析", "总结", "小结", "清单", "设定", "设计", "备注", "自检", "检查", "梗概", "大纲", "简介", "小传", "概要", "概述",
		"要点", "统计", "信息", "附录", "提示词", "列表", "公式", "框架", "策略", "参考", "风格", "主题", "亮点", "看点", "卖点", "金句", "事项", "思路", "走向", "位置", "說明", "建議", "记录", "核心冲突",
		"Notes", "NOTES", "notes", "Summary", "Appendix", "Credits")
}

// reclassifyInCommentary converts class, the classification of body in a script, to the one in [commentaryMode].
func reclassifyInCommentary(class classification, body string) classification {
	class.nextMode = commentaryMode
	var c cue
	switch _, isEnclosed := stripBrackets(body); {
	case class.lineType == document.Action && class.isUnmarked && !isEnclosed:
		return classification{lineType: document.Note, nextMode: commentaryMode}
	case class.lineType == document.Dialogue && c.parseDialogue(body) && !c.isBracketed && (!class.isUnambiguous || !c.isClearlySpoken(body)):
		return classification{lineType: document.Note, speaker: class.speaker, needsKnownName: true, nextMode: commentaryMode}
	}
	return class
}
