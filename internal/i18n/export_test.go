package i18n

var (
	ReadFile    = Tag.read
	PluralForms = Tag.forms
)
