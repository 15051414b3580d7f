package command

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
)

const (
	// maxStatements bounds the size of a transaction.
	maxStatements = 1_000_000
	// maxInvalidStatements is the number of syntax errors at which parsing stops.
	maxInvalidStatements = 1000
)

// parsedStatement is one call of a transaction, from a do script or a patch.
type parsedStatement struct {
	call.Call
	// Line is its 1-based line in a script, or its 1-based index in a patch.
	Line int
	// Err is the error from parsing it. Call is then a best guess.
	Err error
}

// statementList collects the statements of a transaction as they are parsed.
type statementList struct {
	all          []parsedStatement
	invalidCount int
}

// addStatement appends statement, and reports whether parsing should continue.
func (l *statementList) addStatement(statement parsedStatement) bool {
	l.all = append(l.all, statement)
	if statement.Err != nil {
		l.invalidCount++
	}
	return len(l.all) <= maxStatements && l.invalidCount < maxInvalidStatements
}

// statementFlags are the flags that every edit accepts inside a transaction.
type statementFlags struct {
	As       string `placeholder:"NAME" help:"name the new element, for @NAME in later statements"`
	Optional bool   `help:"continue if nothing matches"`
}

var statementSchema = schema.InputSchema{Struct: (*statementFlags)(nil)}

// singleMatchFlags are the flags that every edit accepts, alone or inside a transaction.
type singleMatchFlags struct {
	One bool `help:"fail if more than one element is selected"`
}

var singleMatchSchema = schema.InputSchema{Struct: (*singleMatchFlags)(nil)}

// getStatementSchemas returns the schemas of a statement of commandName. They include the
// global flags, so that one in a statement gets a specific error.
func getStatementSchemas(commandName string) schema.InputSchemas {
	return append(GetSchemas(commandName), &statementSchema)
}

// formatStatement returns c as a line of a do script.
func formatStatement(c call.Call) string { return getStatementSchemas(c.Command).FormatStatement(c) }

// formatStatements returns calls as the lines of a do script.
func formatStatements(calls []call.Call) (statements []string) {
	for _, c := range calls {
		statements = append(statements, formatStatement(c))
	}
	return statements
}

// transaction is the parsed input of do or patch.
type transaction struct {
	statements []parsedStatement
	// locationUnit is what [parsedStatement.Line] counts, in messages: "line", "op" or "statement".
	locationUnit string
}

// formatLocation returns the location of the statement at index, such as "line 3".
func (t transaction) formatLocation(index int) string {
	return t.locationUnit + " " + strconv.Itoa(t.statements[index].Line)
}

// executeTransaction runs the statements of t as one write.
func (s *session) executeTransaction(t transaction, flags WriteFlags) (output.Result, error) {
	switch count := len(t.statements); {
	case count == 0:
		return output.Result{}, diagnostic.New(diagnostic.BadScript, "there is no statement to run")
	case count > maxStatements:
		return output.Result{}, diagnostic.New(diagnostic.Limit, "there are more statements than the limit of %d", maxStatements).WithHint("run them as several transactions")
	}
	batch, calls := make(usecases.Batch, len(t.statements)), make([]call.Call, len(t.statements))
	var invalidIndexes []int
	for index := range t.statements {
		statement := &t.statements[index]
		if statement.Err == nil {
			batch[index], calls[index], statement.Err = s.buildStatement(statement.Call)
			batch[index].Location = t.formatLocation(index)
		}
		if statement.Err != nil {
			invalidIndexes = append(invalidIndexes, index)
		}
	}
	if len(invalidIndexes) > 0 {
		return output.Result{}, t.newSyntaxError(invalidIndexes)
	}
	result, err := s.applyOperation(batch, calls, flags)
	if failure, ok := errors.AsType[*usecases.StatementError](err); ok {
		err = t.explainFailures(failure)
	}
	if err == nil && !result.IsWritten {
		s.moveArgsToStdin()
	}
	return result, err
}

// buildStatement binds c as a command line is bound, and builds its operation. It also
// returns c with the content of its input files.
func (s *session) buildStatement(c call.Call) (usecases.Statement, call.Call, error) {
	spec := FindCommand(c.Command)
	if !isEdit(spec) {
		return usecases.Statement{}, c, diagnostic.New(diagnostic.BadScript, "%s is not an edit, and cannot be part of a transaction", c.Command)
	}
	for _, arg := range c.Args {
		if isCallLevelInput(arg.Name) {
			return usecases.Statement{}, c, newCallLevelInputError(arg)
		}
	}
	c, err := s.loadInputFiles(spec.Input, c)
	if err != nil {
		return usecases.Statement{}, c, err
	}
	flags, flagsErr := statementSchema.BindArgs[*statementFlags](c.Args)
	singleMatch, singleMatchErr := singleMatchSchema.BindArgs[*singleMatchFlags](c.Args)
	input, err := spec.Input.BindArgs[EditCommand](c.Args)
	if err = cmp.Or(flagsErr, singleMatchErr, err); err != nil {
		return usecases.Statement{}, c, err
	}
	operation, err := input.BuildOperation()
	name := strings.ToLower(strings.TrimPrefix(flags.As, "@"))
	return usecases.Statement{Operation: operation, Name: name, AllowNoMatch: flags.Optional, RequireSingleMatch: singleMatch.One}, c, err
}
