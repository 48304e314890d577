package clue

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/i18n"
)

// A deckTable is a markdown table, or cells from a spreadsheet.
type deckTable struct {
	rows [][]string
	// ruled is set where a line under the first row makes that the headings.
	ruled bool
	// stray is a line below the first row that is no part of the table.
	stray string
}

var (
	tableRule = regexp.MustCompile(`^[\s|:+=-]*[-=]{2}[\s|:+=-]*$|^[\s|:-]*\|[\s:]*-[\s|:-]*$`)
	wideGap   = regexp.MustCompile(` {2,}`)
	// asideColumn heads a column of remarks.
	asideColumn = regexp.MustCompile(`(?i)^(notes?|comments?|remarks?|descriptions?|status|checked|seen)$`)
	// noCard is a cell that holds a row's number or a tick.
	noCard = regexp.MustCompile(`^(?:\d{0,2}\.?|[-–—xX✓✔☐☑✅#]|\[[ xX]?\]|TRUE|FALSE)$`)
)

// cells cuts a line at a separator, for which a space means a wide gap.
func cells(line string, separator rune) (row []string) {
	switch separator {
	case ' ':
		row = wideGap.Split(strings.TrimSpace(line), -1)
	case '|':
		row = strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|")
	default:
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, separator != '\t'
		row, _ = r.Read() // with lazy quotes, only an empty line fails
	}
	for i, cell := range row {
		row[i] = TidyName(cell)
	}
	return row
}

func countHeadings(row []string) (n int) {
	for _, cell := range row {
		if namesHeading(cell, isHeading) {
			n++
		}
	}
	return n
}

func filled(row []string) []string { return slices.DeleteFunc(slices.Clone(row), noCard.MatchString) }

// labelColumn heads the column that gives each card's category.
var labelColumn = regexp.MustCompile(`(?i)^(category|type|kind|group|kategorie|typ|catégorie|categoría|tipo)$`)

// findTable looks for a table's first row. What stands above that is a title.
func findTable(lines []string) (t deckTable, found bool) {
	for i, line := range lines {
		l := newDeckLine(line)
		for _, separator := range "\t|,; " {
			row := cells(line, separator)
			if len(filled(row)) < 2 {
				continue
			}
			isGrid := (separator == '\t' || separator == '|') && l.heading == "" && !l.bulleted
			t.ruled = separator == '|' && i+1 < len(lines) && tableRule.MatchString(lines[i+1])
			isLabelled := len(row) <= 3 &&
				(slices.ContainsFunc(row, labelColumn.MatchString) || len(row) == 2 && namesHeading(row[1], isHeading))
			if isGrid || t.ruled || isLabelled ||
				countHeadings(row) > 1 && !strings.Contains(strings.Join(row, " "), ": ") || hasOnlyHeadings(row) {
				t.read(lines[i:], separator)
				return t, true
			}
		}
		if isHeading(l.heading) {
			break
		}
	}
	return t, false
}

func hasOnlyHeadings(row []string) bool { return countHeadings(row) == len(filled(row)) }

func (t *deckTable) read(lines []string, separator rune) {
	for _, line := range lines {
		row := cells(line, separator)
		switch {
		case tableRule.MatchString(line) || len(filled(row)) == 0:
		// With gaps for separators, nothing says which column a short row leaves empty.
		case len(t.rows) > 0 &&
			(len(row) == 1 && !strings.ContainsRune(line, separator) || separator == ' ' && len(row) != len(t.rows[0])):
			t.stray = TidyName(line)
			return
		default:
			t.rows = append(t.rows, row)
		}
	}
}

func (t deckTable) columns() (columns [][]string) {
	for y, row := range t.rows {
		for x, cell := range row {
			if x == len(columns) {
				columns = append(columns, make([]string, len(t.rows)))
			}
			columns[x][y] = cell
		}
	}
	return slices.DeleteFunc(columns, func(column []string) bool {
		return asideColumn.MatchString(column[0]) || len(filled(column[1:])) == 0 && !namesHeading(column[0], isHeading)
	})
}

// maxTableCells is far more than a deck fills, and bounds the work on a ragged table.
const maxTableCells = 100 * MaxCards

func (t deckTable) categories() ([]Category, error) {
	if t.stray != "" {
		return nil,
			i18n.Refuse("“{typed}” does not fit the table above it. Give it a cell for each column, or take it out.",
				i18n.Typed(t.stray))
	}
	widest := 0
	for _, row := range t.rows {
		widest = max(widest, len(row))
	}
	if widest*len(t.rows) > maxTableCells {
		return nil, i18n.Refuse("A deck holds at most {max} cards. Leave some out.", MaxCards)
	}
	columns := t.columns()
	if len(columns) > 1 && countHeadings(t.rows[0]) < 2 {
		for x, column := range columns {
			if labelColumn.MatchString(column[0]) || countHeadings(column) > 1 {
				return labelled(columns, x), nil
			}
		}
	}
	if len(columns) < MinCategories || !t.ruled && countHeadings(t.rows[0]) == 0 {
		return nil, i18n.Refuse("It is not clear whether this table's rows or its columns are the categories. " +
			"Head them with words like Suspects, Weapons and Rooms.")
	}
	var categories []Category
	for _, column := range columns {
		heading, count := bareHeading(column[0])
		category := Category{heading, cardsInCells(column[1:], len(t.rows) == 2)}
		if err := checkCount(heading, count, len(category.Cards)); err != nil {
			return nil, err
		}
		categories = append(categories, category)
	}
	return categories, nil
}

// cardNameColumn heads the column of names, in a table that has a row for each card.
var cardNameColumn = regexp.MustCompile(`(?i)^(names?|cards?|karten?|nom|cartes?|nombre|cartas?)$`)

// labelled reads rows that each name their category in one column. An empty label repeats the one above.
func labelled(columns [][]string, labels int) (categories []Category) {
	label := columns[labels]
	columns = slices.Delete(columns, labels, labels+1)
	if x := slices.IndexFunc(columns,
		func(column []string) bool { return cardNameColumn.MatchString(column[0]) }); x >= 0 {
		columns = columns[x : x+1]
	}
	var heading string
	for y := range label {
		if y == 0 && !namesHeading(label[0], isHeading) {
			continue
		}
		var row []string
		for _, column := range columns {
			row = append(row, column[y])
		}
		if label[y] != "" {
			heading, _ = bareHeading(label[y])
		}
		categories = append(categories,
			Category{heading, cardsInCells(row, len(label) <= MaxCategories+1 && len(columns) == 1)})
	}
	return categories
}

// cardsInCells takes a cell as one card, or as a list where it is all that its category has.
func cardsInCells(row []string, areLists bool) (cards []string) {
	for _, cell := range filled(row) {
		items := []string{cell}
		if areLists {
			items = splitList(strings.ReplaceAll(cell, "<br>", ","))
		}
		for _, item := range items {
			cards = append(cards, bareCard(item))
		}
	}
	return cards
}
