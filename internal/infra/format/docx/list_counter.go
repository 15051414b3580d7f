package docx

import (
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/domain/heading"
)

// levelCounters holds each level's current number plus one, or 0 for a level that has not started.
type levelCounters [listLevelCount]int

// listCounter numbers list items as Word does. It must receive them in document order.
type listCounter struct {
	counters map[string]levelCounters // by abstract list id
	isUsed   map[listItem]bool
}

// computeNextCounters returns the counters that item would have if it came next.
func (c *listCounter) computeNextCounters(item listItem) levelCounters {
	counters := c.counters[item.list.abstractID]
	for i := range item.list.levels {
		switch level := &item.list.levels[i]; {
		case i <= item.level && counters[i] == 0, i == item.level && level.restartsOnFirstUse && !c.isUsed[item]:
			counters[i] = level.start + 1
		case i == item.level:
			counters[i]++
		case i > item.level && (!level.hasRestartLimit || item.level < level.restartLimit):
			counters[i] = 0
		}
	}
	return counters
}

// countItem advances the counters past item.
func (c *listCounter) countItem(item listItem) {
	if c.counters == nil {
		c.counters, c.isUsed = map[string]levelCounters{}, map[listItem]bool{}
	}
	c.counters[item.list.abstractID], c.isUsed[item] = c.computeNextCounters(item), true
}

// formatNextLabel returns the label that Word would display for item if it came next.
func (c *listCounter) formatNextLabel(item listItem) string {
	const maxTemplateLength = 64
	counters, label := c.computeNextCounters(item), item.getLevel().labelTemplate
	if len(label) > maxTemplateLength || strings.ContainsAny(label, "\r\n") {
		return ""
	}
	for i, level := range item.list.levels[:item.level+1] {
		if item.getLevel().isLegal && level.numberFormat != "decimalZero" {
			level.numberFormat = "decimal"
		}
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), heading.FormatNumeral(getSampleNumeral(level.numberFormat), counters[i]-1))
	}
	return label
}

// getSampleNumeral returns a numeral in the style that the w:numFmt value numberFormat names.
func getSampleNumeral(numberFormat string) string {
	switch numberFormat {
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand", "ideographDigital":
		return "七"
	case "decimalZero":
		return "07"
	case "decimalFullWidth", "decimalFullWidth2":
		return "７"
	case "upperRoman":
		return "VII"
	case "cardinalText":
		return "Seven"
	}
	return "7"
}
