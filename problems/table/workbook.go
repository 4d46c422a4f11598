package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tacit/problems"
)

// readWorkbook reads the sheet that opts names, or else the first visible one
// that holds numbers.
func readWorkbook(name string, data []byte, opts Options) (g *grid, err error) {
	damaged := fmt.Errorf("%s is damaged or is not an .xlsx workbook; save it again as .xlsx or CSV", name)
	// The library indexes by what the file says, and so panics on some damaged ones.
	defer func() {
		if recover() != nil {
			g, err = nil, damaged
		}
	}()
	if unzippedSize(data) > MaxUnzipped {
		return nil, fmt.Errorf("%s unpacks to more than the limit of %d MB; save the one sheet that you need as CSV", name, MaxUnzipped>>20)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: MaxUnzipped, UnzipXMLSizeLimit: MaxUnzipped, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil || book.SheetCount == 0 {
		return nil, damaged
	}
	defer book.Close() //nolint:errcheck // It was only read, and from memory.
	dropNumberFormats(book)

	sheets, err := candidateSheets(book, opts.Sheet)
	if err != nil {
		return nil, fmt.Errorf("%s: --sheet: %w", name, err)
	}
	chosen := 0
	for i, sheet := range sheets {
		next, err := readSheet(name, book, sheet, opts)
		if err != nil {
			return nil, err
		}
		numeric := next.width > 1 && slices.Contains(next.numericColumns(), true)
		if g == nil || numeric || len(next.ends) > len(g.ends) {
			g, chosen = next, i
		}
		if numeric {
			break
		}
	}
	if g == nil {
		return nil, damaged
	}
	if len(sheets) > 1 {
		sheet := sheets[chosen]
		g.notes = append(g.notes, fmt.Sprintf("The sheet %q is read; --sheet chooses another, of %q.", sheet, slices.Delete(sheets, chosen, chosen+1)))
	}
	return g, nil
}

// unzippedSize trusts the archive's own sizes, because its reader refuses an
// entry that is longer than it claims.
func unzippedSize(data []byte) (size uint64) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return 0
	}
	for _, file := range archive.File {
		size += min(file.UncompressedSize64, MaxUnzipped+1)
	}
	return size
}

func candidateSheets(book *excelize.File, named string) ([]string, error) {
	sheets := book.GetSheetList()
	if named != "" {
		i, err := problems.Find("sheet", named, sheets)
		if err != nil {
			return nil, err
		}
		return sheets[i : i+1], nil
	}
	return slices.DeleteFunc(sheets, func(sheet string) bool {
		visible, _ := book.GetSheetVisible(sheet)
		return !visible
	}), nil
}

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)`)
	formatDate    = regexp.MustCompile(`(?i)^[^0#?]*[ymdhs]`)
)

// dropNumberFormats makes every number read as its value, not as it is rounded
// for display. Dates and times keep their formats, or they would pass for numbers.
func dropNumberFormats(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatLiteral.ReplaceAllString(format.FormatCode, "")
		}
	}
	const noFormat, shortDate = -1, 14
	for i, style := range book.Styles.CellXfs.Xf {
		id := noFormat
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		// The ranges are ECMA-376's built-in formats for dates and times.
		switch code, isCustom := custom[id]; {
		case formatDate.MatchString(code), !isCustom && (14 <= id && id <= 22 || 45 <= id && id <= 47):
		case !isCustom && (27 <= id && id <= 36 || 50 <= id && id <= 58):
			id = shortDate
		default:
			id = noFormat
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = &id
	}
}

func readSheet(name string, book *excelize.File, sheet string, opts Options) (*grid, error) {
	damaged := fmt.Errorf("%s: the sheet %q is damaged; save the workbook again", name, sheet)
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, damaged
	}
	g := &grid{name: name}
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, damaged
		}
		if err := g.add(line, cells); err != nil {
			return nil, err
		}
	}
	if rows.Close() != nil {
		return nil, damaged
	}
	g.markTyped(book, sheet, opts)
	return g, checkCalculated(name, book)
}

// markTyped finds the cells such as "1.234" that are text. Asking a cell its type
// loads the whole sheet, so that is done only where commas are found in numbers.
func (g *grid) markTyped(book *excelize.File, sheet string, opts Options) {
	commas := decimalMarks[strings.ToLower(opts.Decimal)] == ','
	var doubtful [][2]int
	for r := range g.rows {
		for j := range g.used(r) {
			cell := g.cell(r, j)
			if digits, _, ok := splitNumber(cell); ok && strings.Contains(digits, ",") {
				commas = true
			} else if ok && markOf(digits) == eitherMark {
				doubtful = append(doubtful, [2]int{r, j})
			}
		}
	}
	if !commas {
		return
	}
	g.typed = map[[2]int]bool{}
	for _, at := range doubtful {
		ref, _ := excelize.CoordinatesToCellName(at[1]+1, g.line(at[0]))
		kind, _ := book.GetCellType(sheet, ref)
		g.typed[at] = kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber
	}
}

// uncalculated matches a formula without a result, as programs other than
// spreadsheets write them. A result of empty text has the type "str".
var uncalculated = regexp.MustCompile(`^<c r="(\w+)"(?: s="\d+"| t="n")*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>`)

// checkCalculated keeps such formulas from passing for gaps.
func checkCalculated(name string, book *excelize.File) (err error) {
	book.Pkg.Range(func(_, part any) bool {
		xml, _ := part.([]byte)
		for err == nil {
			end := bytes.Index(xml, []byte("</f>"))
			if end < 0 {
				break
			}
			start := max(bytes.LastIndex(xml[:end], []byte("<c ")), 0)
			if found := uncalculated.FindSubmatch(xml[start:min(len(xml), end+16)]); found != nil {
				err = fmt.Errorf("%s, cell %s: the formula has no saved result; open the workbook in a spreadsheet program and save it again", name, found[1])
			}
			xml = xml[end+1:]
		}
		return err == nil
	})
	return err
}
