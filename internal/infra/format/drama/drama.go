// Package drama parses and serializes the notation of Chinese short-drama scripts, and the "NAME: line" scripts of
// other languages, in text and Markdown.
//
//	第1集
//	1-1 日 内 面馆
//	人物：阿禾、老杜、食客*3
//	△阿禾把空碗推开。
//	阿禾（压低声音）：账不对。
//	老杜OS：她怎么知道的。
//	【字幕：两天后】
//
// The notation has conventions but no standard, so this comment is its specification. Start at [Parse].
//
// # Parsing
//
// A paragraph is a line of the file. A scene heading includes the cast list, props list and labeled details below
// it, and may consist of labeled rows alone. An episode heading includes a second heading with the same number. Any
// other paragraph has the first type that matches (classify.go):
//
//	△ ▲ ∆                          action, unless 字幕 or a marker follows, or the file marks its speeches too (marked_cue.go)
//	♪                              lyric
//	※ 《title》 备注： # >            note
//	切至： 淡出 【切镜】 CUT TO:       transition
//	【闪回】 字幕： （一卡） 第七集完    caption, brackets included (caption.go)
//	NAME（delivery）OS：text         dialogue; by a file's convention also after ">", or with a space for the colon
//	anything else                  action
//
// The paragraphs before a file's first heading, or after a section title such as 人物小传, are notes up to the first
// one that is unambiguously dialogue or action. So is the prose after an end marker or a title such as 拍摄建议 (section.go).
//
// Text before a colon is a speaker if it has the shape of a name. If it could also be narration, it is a speaker when
// the text after the colon looks spoken, or when the manuscript has it in a cast list or another cue (speaker_index.go).
// The same index separates a name from an attached delivery or a second name (compound_speaker.go), and recognizes a
// name that stands alone above its speech (cue_row.go). It also counts the manuscript's conventions (convention.go), and
// is built when the first such line is parsed.
//
// A hard-wrapped paragraph is one line whose text has no line break (wrap.go), and so is a speech that continues in a new
// paragraph (continued_speech.go). Markdown comments, thematic breaks and code fences are trivia, and have no address.
//
// # Serializing
//
// The parser returns the span of each field (line.go), and an edit replaces the spans of the fields that changed
// (serialize_line.go). New text follows the file's most frequent style (style.go).
//
// Only a value that the parser could take for markup (literal.go) is parsed again before it is written. If it would parse
// differently it is escaped (escape.go): action with △ or ▵, a note with ※, a speaker with 【】 and a heading with
// 【场景：】. An escape is removed when an edit makes it unnecessary. A line break in a field becomes a space.
//
// An unedited line is never escaped, and neither is a rewording whose type or extent was inferred from the old wording.
// If such a line then parses differently, [document.ReconcileRoundTrip] reports it.
//
// # Other containers
//
// A format with paragraphs of its own, such as Word, puts one on each line and calls [ParseParagraphs]. A block is
// then one paragraph, or several for a heading or a speech. [Source.SerializeElement] returns the text of a block, and
// [Source.CheckAdjacentHeadings] reports whether two headings may be adjacent.
package drama
