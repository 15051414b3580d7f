package html

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/domain/document"
)

const (
	// visibleRowCount is the number of speakers shown before the chart is expanded.
	visibleRowCount = 12
	// maxWideColumns is the largest number of columns that leaves room for a count in each cell.
	maxWideColumns = 20
	// shadeCount is the number of cell colors in page.css.
	shadeCount = 4
	// maxColumnSpan is HTML's limit on colspan.
	maxColumnSpan = 1000
)

// chart counts speeches by speaker and by episode or scene.
type chart struct {
	columns      []*document.Element
	rows         []*chartRow
	maxCellCount int
}

// chartRow is one speaker. It stores only non-zero cells, so the chart's size is linear in the script's.
type chartRow struct {
	speaker     string
	speechCount int
	cells       []chartCell
}

type chartCell struct {
	columnIndex, speechCount int
}

// buildChart counts the speeches in elements, with one column for each element at columnLevel.
// A shared speech counts for each of its speakers.
func buildChart(elements document.Excerpt, columnLevel document.Level) chart {
	var c chart
	var nameSpans []document.Span
	rowsByName := map[string]*chartRow{}
	for e := range elements.IterateElements {
		speakers := ""
		if e.GetType() == document.Dialogue {
			speakers = e.GetFields().Speaker
		}
		nameSpans = document.AppendSpeakerSpans(nameSpans[:0], speakers)
		isColumn := e.GetLevel() == columnLevel && (!e.IsHeadingless() || e.GetDocument().IsDirectory && columnLevel == document.EpisodeLevel)
		if column := e.GetAncestor(columnLevel); (isColumn || len(nameSpans) > 0) && (len(c.columns) == 0 || c.columns[len(c.columns)-1] != column) {
			c.columns = append(c.columns, column)
		}
		for _, span := range nameSpans {
			name := span.GetText(speakers)
			key := document.GetNameKey(name)
			row := rowsByName[key]
			if row == nil {
				row = &chartRow{speaker: name}
				rowsByName[key], c.rows = row, append(c.rows, row)
			}
			c.maxCellCount = max(c.maxCellCount, row.addSpeech(len(c.columns)-1))
		}
	}
	slices.SortStableFunc(c.rows, func(a, b *chartRow) int { return cmp.Compare(b.speechCount, a.speechCount) })
	return c
}

// addSpeech counts one speech at columnIndex, which must not decrease, and returns that cell's count.
func (r *chartRow) addSpeech(columnIndex int) int {
	if len(r.cells) == 0 || r.cells[len(r.cells)-1].columnIndex != columnIndex {
		r.cells = append(r.cells, chartCell{columnIndex: columnIndex})
	}
	cell := &r.cells[len(r.cells)-1]
	r.speechCount++
	cell.speechCount++
	return cell.speechCount
}

// writeChart writes the chart by episode or, if there is only one episode, by scene.
func (p *page) writeChart() {
	c, caption := buildChart(p.Elements, document.EpisodeLevel), p.locale.chartByEpisode
	if len(c.columns) < 2 {
		c, caption = buildChart(p.Elements, document.SceneLevel), p.locale.chartByScene
	}
	if len(c.rows) == 0 {
		return
	}
	p.writeMarkup("<figure id=\"chart\">\n<figcaption>%</figcaption>\n", caption)
	visibleRows := c.rows[:min(visibleRowCount, len(c.rows))]
	p.writeChartTable(c, visibleRows)
	if collapsedRows := c.rows[len(visibleRows):]; len(collapsedRows) > 0 {
		p.writeMarkup("<details><summary>%</summary>\n", fillNumber(p.locale.moreSpeakersTemplate, len(collapsedRows)))
		p.writeChartTable(c, collapsedRows)
		p.writeMarkup("</details>\n")
	}
	p.writeMarkup("</figure>\n")
}

func (p *page) writeChartTable(c chart, rows []*chartRow) {
	columnCount, class, labelInterval := len(c.columns), "roomy", 1
	if columnCount > maxWideColumns {
		// A dense chart has about ten labels, a multiple of five columns apart.
		class, labelInterval = "dense", min(maxColumnSpan, (columnCount+49)/50*5)
	}
	p.writeMarkup(`<table class="%"><thead><tr><th scope="col">%</th><th scope="col">%</th>`, class, p.locale.speaker, p.locale.speeches)
	for i := 0; i < columnCount; i += labelInterval {
		target := c.columns[i].GetAddress()
		label := target.Episode
		if target.Level == document.SceneLevel {
			label = target.Scene
		}
		p.writeMarkup(`<th scope="col" colspan="%">`, strconv.Itoa(min(labelInterval, columnCount-i)))
		if 2*(columnCount-i) > labelInterval { // a narrower last group has no room for its label
			p.writeMarkup(`<a href="#%">%</a>`, target.String(), strconv.Itoa(label))
		}
		p.writeMarkup("</th>")
	}
	p.writeMarkup("</tr></thead>\n")
	for _, row := range rows {
		p.writeMarkup(`<tr><th scope="row" title="%">%</th><td>%</td>`, row.speaker, row.speaker, strconv.Itoa(row.speechCount))
		nextColumn := 0
		for _, cell := range row.cells {
			p.writeEmptyCells(cell.columnIndex - nextColumn)
			target, count := c.columns[cell.columnIndex].GetAddress().String(), strconv.Itoa(cell.speechCount)
			shade := strconv.Itoa(computeShade(cell.speechCount, c.maxCellCount))
			p.writeMarkup(`<td class="s%"><a href="#%" title="%, %: %">%</a></td>`, shade, target, row.speaker, target, count, count)
			nextColumn = cell.columnIndex + 1
		}
		p.writeEmptyCells(columnCount - nextColumn)
		p.writeMarkup("</tr>\n")
	}
	p.writeMarkup("</table>\n")
}

// computeShade uses a square-root scale, so that one large count does not make all other cells pale.
func computeShade(count, maxCount int) int {
	return int(math.Ceil(shadeCount * math.Sqrt(float64(count)/float64(maxCount))))
}

func (p *page) writeEmptyCells(columnCount int) {
	for ; columnCount > 0; columnCount -= maxColumnSpan {
		p.writeMarkup(`<td colspan="%"></td>`, strconv.Itoa(min(columnCount, maxColumnSpan)))
	}
}
