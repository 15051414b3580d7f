package command

import (
	"fmt"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/check"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases"
)

// maxFindingsPerRule is the number of findings of each rule that are shown by default.
const maxFindingsPerRule = 3

// formatFindings returns the result of check without --fix.
func (c *checkCommand) formatFindings(s *session, checked usecases.CheckResult) (result output.Result, err error) {
	findings := checked.Findings
	result = output.Result{Revision: checked.Revision, Notes: []string{summarizeFindings(findings)}}
	if len(findings) > 0 && findings[0].Rule.IsError() {
		result.Exit = output.ExitFindings
	}
	if showsAll := c.All || s.Globals.Format == VimgrepFormat || len(c.Rule) > 0 || c.PageFlags != (PageFlags{}); !showsAll {
		findings = limitFindingsPerRule(findings)
	}
	if len(findings) < len(checked.Findings) {
		result.Notes = append(result.Notes, fmt.Sprintf("shown: the first %d of each rule; --rule R shows all of one", maxFindingsPerRule))
		result.Next = append(result.Next, call.SuggestRetry("see every finding", "all", "true"))
	}
	if len(checked.IgnoredFiles) > 0 {
		result.Notes = append(result.Notes, "not part of the document: "+strings.Join(checked.IgnoredFiles, ", "))
	}
	result.Table, err = s.newFindingTable(findings)
	return result, err
}

// newFindingTable returns a row for each of findings, with its fix or, for vimgrep, with its file position.
func (s *session) newFindingTable(findings []usecases.Finding) (*output.Table, error) {
	if s.Globals.Format != VimgrepFormat {
		return output.NewTable(output.NewTextColumns("addr", "rule", "severity", "message", "fix"), findings, func(finding usecases.Finding) []string {
			return []string{finding.Address.String(), finding.Rule.String(), finding.Rule.GetSeverity(), finding.Message, s.formatFix(finding.Fix)}
		}), nil
	}
	hits := make([]selector.Hit, len(findings))
	for index, finding := range findings {
		hits[index].Element = finding.Element
	}
	return s.newVimgrepTable(hits, func(index int) string {
		return fmt.Sprintf("%s: %s [%s]", findings[index].Rule.GetSeverity(), findings[index].Message, findings[index].Rule)
	})
}

// summarizeFindings counts findings by severity and by rule.
func summarizeFindings(findings []usecases.Finding) string {
	countByRule, errorCount := make([]int, len(check.RuleNames)), 0
	for _, finding := range findings {
		countByRule[finding.Rule]++
		if finding.Rule.IsError() {
			errorCount++
		}
	}
	summary, separator := document.FormatCount(errorCount, "error")+", "+document.FormatCount(len(findings)-errorCount, "warning"), ": "
	for rule, count := range countByRule {
		if count > 0 {
			summary, separator = fmt.Sprintf("%s%s%s=%d", summary, separator, check.Rule(rule), count), " "
		}
	}
	return summary
}

// limitFindingsPerRule returns the first maxFindingsPerRule of each rule in findings, which
// are sorted by rule.
func limitFindingsPerRule(findings []usecases.Finding) []usecases.Finding {
	var limited []usecases.Finding
	for index, finding := range findings {
		if index < maxFindingsPerRule || findings[index-maxFindingsPerRule].Rule != finding.Rule {
			limited = append(limited, finding)
		}
	}
	return limited
}

// formatFix returns the shell command that runs calls, or "" if there are none. It omits
// --json, so that a row is the same in every output format.
func (s *session) formatFix(calls []call.Call) string {
	if len(calls) == 0 {
		return ""
	}
	fix := s.resolveSuggestion(suggestEdits("repair it", calls))
	return "doctool " + GetSchemas(fix.Command).FormatShellCommand(fix.WithoutInputs("json"))
}
