package console

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// picks are the values chosen in a form's menus, by the name of the field.
type picks map[string][]string

// readPicks reads all the words as labels of a form's menus. A menu's name
// confines the labels after it to that menu, and alone it picks nothing there.
func readPicks(words []string, menus []chat.Field) (picks, bool) {
	isSeldom := func(f chat.Field) bool { return f.Seldom }
	isUsual := func(f chat.Field) bool { return !f.Seldom }
	picked := picks{}
	within := append(
		slices.DeleteFunc(slices.Clone(menus), isSeldom),
		slices.DeleteFunc(slices.Clone(menus), isUsual)...)
	for len(words) > 0 {
		named, nameLength := firstMenuName(words, menus)
		field, value, used := firstChoice(picked, words, within)
		switch {
		case nameLength > 0 && nameLength >= used:
			within, words = []chat.Field{named}, words[nameLength:]
			picked[named.Name] = nil
		case used > 0:
			if !slices.Contains(picked[field], value) {
				picked[field] = append(picked[field], value)
			}
			words = words[used:]
		default:
			return nil, false
		}
	}
	return picked, true
}

// firstMenuName finds the menu whose label, placeholder or field name the words start with.
func firstMenuName(words []string, menus []chat.Field) (named chat.Field, used int) {
	for n := min(len(words), maxLabelWords); n > 0; n-- {
		typed, best := strings.Join(words[:n], " "), unrelated
		for _, f := range menus {
			names := []i18n.Label{{Text: f.Label, English: f.English}, i18n.Name(f.Placeholder), i18n.Name(f.Name)}
			_, fit := closest(typed, names)
			if fit < best {
				named, best = f, fit
			}
		}
		// Part of a name counts only with a colon, or "card" could clear who showed one.
		if best < someWords || best == someWords && strings.HasSuffix(typed, ":") {
			return named, n
		}
	}
	return named, 0
}

// firstChoice reads the longest label that the words start with. It goes to the first menu that it
// fits, unless that is full and a later one fits it better, as a guest called Green does after a suspect.
func firstChoice(p picks, words []string, menus []chat.Field) (field, value string, used int) {
	best, full := unrelated, false
	for _, f := range menus {
		labels := choiceLabels(f.Choices)
		i, n := firstLabel(words, labels)
		if n == 0 {
			continue
		}
		fit := compare(strings.TrimSuffix(strings.Join(words[:n], " "), ","), labels[i])
		if n > used || n == used && full && fit < best {
			field, value, used = f.Name, f.Choices[i].Value, n
			best, full = fit, len(p[f.Name]) >= cmp.Or(f.Max, 1)
		}
	}
	return field, value, used
}
