package drama

import (
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// rowItem locates one value in a row: the scene's heading text, a list or a detail.
type rowItem struct {
	kind         labelKind
	label, value document.Span
	// start is the offset of the separator before the item.
	start int32
}

// parseItems sets the items of rows, which form a scene heading, and returns rows.
func (d dialect) parseItems(rows []headingRow) []headingRow {
	for i := range rows {
		rows[i].items = d.appendItems(nil, rows[i].text, i == 0)
	}
	return rows
}

// appendItems appends the items of text, a row of a scene heading. Only the first row can contain the heading text.
func (d dialect) appendItems(items []rowItem, text string, isFirstRow bool) []rowItem {
	body := d.parseMarkup(text).body
	first, isLabeled := parseLabeledItem(text, body)
	switch {
	case isFirstRow && (!isLabeled || !d.isRowOnlyHeading(text)):
		span, isEscaped := findSceneText(body.GetText(text))
		first = rowItem{kind: sceneText, value: shiftSpan(span, body.Start)}
		if _, _, ok := findNextLabel(text[:body.End], int(first.value.End), true); ok || !isEscaped && span.Start == 0 {
			first.value.End = body.End
		}
	case isLabeled:
	case d.isUnnumberedSetting(text), d.isBracketedMarker(text):
		first = rowItem{kind: detailLabel, value: body}
	default:
		content, _ := stripBrackets(body.GetText(text))
		first = rowItem{kind: castLabel, value: shiftSpan(content, body.Start)}
	}
	return splitItems(items, text[:first.value.End], first)
}

// splitItems appends to items the given item, shortened to end at the next label in text, and the items after it: 时：夜 景：码头.
func splitItems(items []rowItem, text string, item rowItem) []rowItem {
	for {
		label, valueStart, ok := findNextLabel(text, int(item.value.Start), item.kind == sceneText)
		if !ok {
			return splitUnlabeledCast(items, text, item)
		}
		item.value.End = max(item.value.Start, int32(len(strings.TrimRightFunc(text[:label.Start], isItemSeparator))))
		items = append(items, item)
		item = rowItem{kind: classifyLabel(label.GetText(text)), label: label, value: textutil.TrimSpan(text, valueStart, len(text)), start: item.value.End}
	}
}

// splitUnlabeledCast appends item to items, followed by the names that end it if it is the text of a heading.
func splitUnlabeledCast(items []rowItem, text string, item rowItem) []rowItem {
	if item.kind != sceneText && (item.kind != detailLabel || item.label.Len() > 0) {
		return append(items, item)
	}
	cast := shiftSpan(heading.FindUnlabeledCast(item.value.GetText(text)), item.value.Start)
	if cast.Len() == 0 {
		return append(items, item)
	}
	item.value.End = int32(len(trimCastSeparator(text[:cast.Start])))
	return append(items, item, rowItem{kind: castLabel, label: document.Span{Start: cast.Start, End: cast.Start}, value: cast, start: item.value.End})
}

func trimCastSeparator(text string) string {
	return strings.TrimRightFunc(text, func(r rune) bool { return isItemSeparator(r) || isColon(r) })
}

func isItemSeparator(r rune) bool {
	return r == '|' || r == '｜' || r == '，' || r == ',' || r == '；' || r == ';' || textutil.IsSpace(r)
}

// findNextLabel returns the first label after start that follows a separator outside brackets, and the offset of its
// value. Unless requiresKeyword is true, any short Chinese word is a label.
func findNextLabel(text string, start int, requiresKeyword bool) (label document.Span, valueStart int, ok bool) {
	if !hasCommonColon(text[start:]) {
		return label, 0, false
	}
	wordStart, depth := -1, 0
	for i, r := range text[start:] {
		switch offset := start + i; {
		case textutil.IsHan(r):
		case isOpenParenthesis(r) || isOpenSquareBracket(r):
			depth++
		case r == '）' || r == ')' || r == '】' || r == ']':
			depth = max(0, depth-1)
		case isItemSeparator(r):
			wordStart = offset + utf8.RuneLen(r)
		case isColon(r) && depth == 0:
			if length := heading.MeasureCastLabel(text[start:offset]); length > 0 && offset-length > start && (wordStart < 0 || !classifyLabel(text[wordStart:offset]).isHeadingRow()) {
				wordStart = offset - length
			}
			if wordStart <= 0 {
				continue
			}
			word := text[wordStart:offset]
			isShortChinese := len(word) <= 12 && textutil.IsHan(textutil.GetFirstRune(word)) && !textutil.IsDigit(textutil.GetLastRune(word))
			if classifyLabel(word).isHeadingRow() || !requiresKeyword && isShortChinese {
				return document.NewSpan(wordStart, offset), offset + utf8.RuneLen(r), true
			}
		}
	}
	return label, 0, false
}

// trimLabeledItems returns text, a heading, without the lists and details that end it.
func trimLabeledItems(text string) string {
	if label, _, ok := findNextLabel(text, 0, true); ok {
		return strings.TrimRightFunc(text[:label.Start], isItemSeparator)
	}
	return text
}

// parseLabeledItem parses the body of text as 人物：…, 【人物：…】, 【人物】…, **人物：** … or 人物 …, with any label that
// belongs to a heading.
func parseLabeledItem(text string, body document.Span) (item rowItem, ok bool) {
	if content, isEnclosed := stripBrackets(body.GetText(text)); isEnclosed {
		body = shiftSpan(content, body.Start)
	}
	text = text[:body.End]
	start := skipWhile(text, int(body.Start), func(r rune) bool { return r == '*' || isOpenSquareBracket(r) })
	end := start
	for end-start < maxLabelLength {
		r, size := textutil.DecodeRuneAt(text, end)
		if !textutil.IsHan(r) && !textutil.IsLatin(r) && r != '/' {
			break
		}
		end += size
	}
	item = rowItem{kind: classifyLabel(text[start:end]), label: document.NewSpan(start, end)}
	if !item.kind.isHeadingRow() {
		return item, false
	}
	closerEnd := skipWhile(text, end, func(r rune) bool { return r == '*' || r == '】' || r == ']' })
	offset := textutil.SkipSpace(text, closerEnd)
	if item.kind == castLabel && hasOpenParenthesisAt(text, offset) && item.label.GetText(text) != "群演" {
		if qualifier, ok := matchBracket(text, offset); ok && matchColon(text, int(qualifier.End)) > 0 {
			offset = int(qualifier.End) // 角色（古装）：
		}
	}
	if r, size := textutil.DecodeRuneAt(text, offset); isColon(r) || (r == '，' || r == '；') && item.label.GetText(text) == "人物" {
		offset += size
		if hasTextAt(text, offset, "**") && closerEnd == end && start > int(body.Start) {
			offset += len("**")
		}
	} else if closerEnd == end && (offset == end || item.kind != castLabel || text[start] < 0x80) {
		// A space alone can follow only a Chinese cast label.
		return item, false
	}
	item.value = textutil.TrimSpan(text, offset, len(text))
	return item, true
}
