package usecases

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/textutil"
	"github.com/doctool/doctool/internal/infra/spreadsheet"
)

// The words that start the names of the two columns in a header row.
const (
	fromColumnWords = "from find search source original term originale оригинал 原 查找 搜索 修改前 替换前 更改前 改前 待替换 敏感词 违禁词"
	// ambiguousFromColumnWords are also plausible in a pair, such as old,new, so they count only in the first row.
	ambiguousFromColumnWords = "old before current currently existing wrong incorrect word avoid 旧 舊 错 錯 源"
	toColumnWords            = "to new replace replacement target after correct right corrected correction change preferred use translation " +
		"traduction traducción traduzione tradução übersetzung vertaling перевод " +
		"新 替换 替換 改 修改 更改 正确 正確 目标 译 现"
	// languageNames name either column of a glossary.
	languageNames = "english spanish french german italian portuguese russian chinese mandarin japanese korean arabic hindi dutch thai " +
		"vietnamese indonesian turkish polish swedish american british uk us español français deutsch pinyin " +
		"greek hebrew persian ukrainian czech hungarian romanian danish norwegian finnish catalan cantonese malay tagalog " +
		"italiano português nederlands polski svenska dansk norsk suomi türkçe čeština magyar català русский українська 日本語 한국어 " +
		"inglés inglese inglês anglais englisch " +
		"中文 英文 英语 汉语 日文 日语 韩文 韩语 法语 德语 俄语 泰语 西语 西班牙语 简体 繁体 繁體 拼音 普通话 粤语"
)

// ParseTable returns the rows of text, a TSV or CSV table from the source called name.
func ParseTable(name, text string) ([]TableRow, error) {
	return spreadsheet.ParseDelimited(name, text, true)
}

// pairTable is a table of replacements, without its header and title.
type pairTable struct {
	rows                 []TableRow
	fromColumn, toColumn int
	// statusColumn is -1 unless the header names one.
	statusColumn int
}

// ExtractPairs returns the replacements in the rows that filter selects, and describes each other one. It skips the
// header with the rows above it, and a row that has no text to find or no cell for its replacement.
func ExtractPairs(rows []TableRow, filter RowFilter) (pairs []op.Pair, omitted []string, err error) {
	if first := slices.IndexFunc(rows, func(row TableRow) bool { return row.CountValues() > 1 }); first >= 0 {
		rows = rows[first:]
	}
	table := newPairTable(rows)
	if err := filter.validateValues(table); err != nil {
		return nil, nil, err
	}
	for _, row := range table.rows {
		switch from, status := trimCell(row.GetCell(table.fromColumn)), table.getStatus(row); {
		case from == "" || table.toColumn >= len(row.Cells):
		case filter.selectsRow(table, row):
			pairs = append(pairs, op.NewCellPair(from, trimCell(row.Cells[table.toColumn])))
		case status != "":
			omitted = append(omitted, from+" ("+status+")")
		default:
			omitted = append(omitted, from)
		}
	}
	return pairs, omitted, nil
}

// newPairTable returns the two columns that a header row names, and the rows below it. Without such a header, they
// are the first two columns after any that are empty or only number the rows.
func newPairTable(rows []TableRow) pairTable {
	const maxTitleRowCount = 3
	if len(rows) == 0 {
		return pairTable{statusColumn: -1}
	}
	for index, row := range rows[:min(len(rows), maxTitleRowCount+1)] {
		fromWords := fromColumnWords
		if index == 0 {
			fromWords += " " + ambiguousFromColumnWords
		}
		from := findColumn(row, fromWords, -1)
		to := findColumn(row, toColumnWords, from)
		// The only row of a table, or a later one, may replace one language's name with another's.
		if from < 0 && index == 0 && len(rows) > 1 {
			from = findColumn(row, languageNames, to)
		}
		if to < 0 && index == 0 && len(rows) > 1 {
			to = findColumn(row, languageNames, from)
		}
		if from >= 0 && to >= 0 && (index == 0 || index < len(rows)-1) {
			return pairTable{rows[index+1:], from, to, findStatusColumn(row, statusColumnWords+" "+ambiguousStatusColumnWords)}
		}
	}
	fromColumn := max(0, slices.IndexFunc(rows[0].Cells, func(cell string) bool { return cell != "" }))
	// One name identifies a header whose other names are unknown.
	headerCount, statusColumn := 0, -1
	if column := findStatusColumn(rows[0], statusColumnWords); column >= 0 || len(rows) > 1 && isCapitalizedFromName(rows[0].GetCell(fromColumn)) {
		headerCount, statusColumn = 1, column
	}
	for count := headerCount; count < min(len(rows), 2); count++ {
		if rows[0].CountValues() > 2 && hasRowNumbers(rows[count:], fromColumn) {
			return pairTable{rows[count:], fromColumn + 1, fromColumn + 2, statusColumn}
		}
	}
	return pairTable{rows[headerCount:], fromColumn, fromColumn + 1, statusColumn}
}

// isCapitalizedFromName reports whether cell names the column of texts to find with a word that is not in lower case,
// as a pair of the same word would be.
func isCapitalizedFromName(cell string) bool {
	return findColumn(TableRow{Cells: []string{cell}}, fromColumnWords, -1) == 0 && !unicode.IsLower(textutil.GetFirstRune(strings.TrimSpace(cell)))
}

// hasRowNumbers reports whether the cells of rows in column are increasing integers that start at 1.
func hasRowNumbers(rows []TableRow, column int) bool {
	previous := 0
	for _, row := range rows {
		number, err := strconv.Atoi(strings.Trim(row.GetCell(column), " .、"))
		if err != nil || number <= previous || previous == 0 && number != 1 {
			return false
		}
		previous = number
	}
	return true
}

// findColumn returns the index of the first cell of row, other than excludedIndex, that starts with one of words, or -1.
func findColumn(row TableRow, words string, excludedIndex int) int {
	for index, cell := range row.Cells {
		cell = strings.ToLower(strings.TrimSpace(cell))
		for word := range strings.FieldsSeq(words) {
			if rest, ok := strings.CutPrefix(cell, word); ok && index != excludedIndex && isColumnNameSuffix(rest) {
				return index
			}
		}
	}
	return -1
}

// isColumnNameSuffix reports whether suffix can follow the first word of a column's name: "old text", 替换为.
func isColumnNameSuffix(suffix string) bool {
	const nouns = "text word wording term name spelling phrase value string line version what with to for instead " +
		"文 词 詞 名 字 为 為 成 后 後 内容 文本 名称 名字 词语 用词 写法 称呼 台词 译法"
	suffix = strings.TrimLeft(strings.Trim(suffix, " _-:："), "误誤的")
	return suffix == "" || slices.Contains(strings.Fields(nouns), suffix)
}

// trimCell returns cell without the spaces around it, unless it is only punctuation, where they matter.
func trimCell(cell string) string {
	if strings.ContainsFunc(cell, textutil.IsAlphanumeric) {
		return textutil.TrimInvisible(cell)
	}
	return cell
}
