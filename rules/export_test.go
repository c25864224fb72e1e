package rules

var (
	Integer         = integer
	IntegerPosition = integerPosition
)
