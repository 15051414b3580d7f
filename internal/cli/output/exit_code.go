package output

// ExitCode is a process exit code. Every front end reports the same value.
type ExitCode int

// The exit codes.
const (
	ExitDone     ExitCode = 0
	ExitNoMatch  ExitCode = 1
	ExitFindings ExitCode = 2
	ExitUsage    ExitCode = 3
	ExitRefused  ExitCode = 4
	ExitIO       ExitCode = 5
	ExitBug      ExitCode = 70
)

// IsSuccess reports whether the call ran to completion, with or without matches and findings.
func (e ExitCode) IsSuccess() bool { return e <= ExitFindings }
