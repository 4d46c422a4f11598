package design

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	// token matches a text in quotes, a name in backquotes, a number, a run of
	// words, the start of one of expr's comments, or any one character.
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" +
		`|\d[\d_]*(?:\.\d*)?(?:[eE][-+]?\d+)?|([\pL_][\pL\pM\pN_]*(?: [\pL\pM\pN_]+)*)|//|/\*|.`)
	keyword = regexp.MustCompile(`^(?:and|or|not|if|else)$`)
	// typeset holds the signs that come with a formula pasted from a paper.
	typeset = strings.NewReplacer("·", "*", "×", "*", "÷", "/", "−", "-", "–", "-")
)

// mask records where each name starts and replaces it with as many underscores.
// expr then never sees a name that has blanks, combining marks or the spelling
// of one of its own words, and its positions still hold for the person's text.
func (c *compiler) mask(text string) (string, error) {
	var masked []rune
	hide := func(name, spelling string) {
		c.mentions[len(masked)] = name
		masked = append(masked, slices.Repeat([]rune{'_'}, utf8.RuneCountInString(spelling))...)
	}
	depth := 0
	for _, match := range token.FindAllStringSubmatch(text, -1) {
		switch t := match[0]; {
		case match[1] != "":
			for i, piece := range c.pieces(t) {
				if i > 0 {
					masked = append(masked, ' ')
				}
				if c.isName(piece) {
					hide(piece, piece)
				} else {
					masked = append(masked, []rune(piece)...)
				}
			}
		case len(t) > 1 && t[0] == '`':
			hide(tidy(t[1:len(t)-1]), t)
		case t == "//" || t == "/*":
			return "", errors.New("a formula has no " + t + "; to divide and round down, write floor(a / b)")
		case t[0] == '"' || t[0] == '\'':
			masked = append(masked, []rune(t)...)
		default:
			depth += strings.Count(t, "(") - strings.Count(t, ")")
			if depth > maxDepth {
				return "", fmt.Errorf("the formula's brackets are nested past the limit of %d; split it into several quantities", maxDepth)
			}
			masked = append(masked, []rune(typeset.Replace(t))...)
		}
	}
	return string(masked), nil
}

// pieces cuts a run of words into names and the keywords and numbers between them.
func (c *compiler) pieces(run string) (pieces []string) {
	if slices.Contains(c.names, run) {
		return []string{run}
	}
	for word := range strings.SplitSeq(run, " ") {
		if last := len(pieces) - 1; last >= 0 && !keyword.MatchString(word) && !keyword.MatchString(pieces[last]) {
			pieces[last] += " " + word
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func (c *compiler) isName(piece string) bool {
	return slices.Contains(c.names, piece) || !keyword.MatchString(piece) && (piece[0] < '0' || piece[0] > '9')
}
