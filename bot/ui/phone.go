package ui

import (
	"bytes"
	"image/png"
	"strings"

	"cluebot/bot/chat"
)

// A message on a phone 360 px wide, as measured in drawings of it.
const (
	screenHeight = 700
	// frameHeight is the author's line, two lines of title, an embed's edges and the note under a private reply.
	frameHeight = 150
	embedWidth  = 244
	lineHeight  = 18
	lineLength  = 29
	rowWidth    = 266
	rowHeight   = 42
	menuHeight  = 50
	// tallPicture is the most lines that leave room for a name above them.
	tallPicture = 18
)

// linesLeft is how much text fits on a screen above some controls, and a row that turns pages.
func linesLeft(rows []chat.Row) int {
	const fewest = 12
	left := screenHeight - frameHeight - rowHeight
	for _, row := range rows {
		if row.Menu != nil {
			left -= menuHeight
		}
		used := rowWidth
		for _, b := range row.Buttons {
			const padding, letter = 40, 7
			width := padding + letter*chat.Length(b.Label)
			used += width
			if used > rowWidth {
				left, used = left-rowHeight, width
			}
		}
	}
	return max(fewest, left/lineHeight)
}

// unmarked is close enough to [chat.Plain] for counting, and much quicker.
var unmarked = strings.NewReplacer(`\`, "", "**", "", "~~", "", "`", "")

// phoneLines estimates how many lines some markdown takes.
func phoneLines(markdown string) (lines int) {
	for line := range strings.Lines(unmarked.Replace(markdown)) {
		lines += 1 + max(0, chat.Length(strings.TrimSpace(line))-1)/lineLength
	}
	return lines
}

// pictureLines is how many lines would fit in a picture's place.
func pictureLines(picture chat.File) int {
	size, err := png.DecodeConfig(bytes.NewReader(picture.Data))
	if err != nil {
		return 0 // there is no picture
	}
	const frame = 2
	return frame + size.Height*embedWidth/size.Width/lineHeight
}
