package diagnostic

// Code classifies a failure. The values are stable, so programs may match them.
type Code string

// The error codes. The CLI layer documents each one, and maps it to an exit code.
const (
	NoMatch          Code = "NO_MATCH"
	Usage            Code = "USAGE"
	BadAddress       Code = "BAD_ADDRESS"
	BadPattern       Code = "BAD_PATTERN"
	BadScript        Code = "BAD_SCRIPT"
	NotFound         Code = "NOT_FOUND"
	AmbiguousAddress Code = "AMBIGUOUS_ADDRESS"
	AmbiguousMatch   Code = "AMBIGUOUS_MATCH"
	StaleAddress     Code = "STALE_ADDRESS"
	StaleCursor      Code = "STALE_CURSOR"
	PlanChanged      Code = "PLAN_CHANGED"
	Precondition     Code = "PRECONDITION"
	CannotRepresent  Code = "CANNOT_REPRESENT"
	Conflict         Code = "CONFLICT"
	Busy             Code = "BUSY"
	Limit            Code = "LIMIT"
	Forbidden        Code = "FORBIDDEN"
	ReadFailed       Code = "READ_FAILED"
	BadEncoding      Code = "BAD_ENCODING"
	BadFormat        Code = "BAD_FORMAT"
	SaveFailed       Code = "SAVE_FAILED"
	Internal         Code = "INTERNAL"
)
