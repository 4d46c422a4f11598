package table

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fill(t *testing.T, book *excelize.File, sheet string, rows ...[]any) {
	t.Helper()
	_, err := book.NewSheet(sheet)
	must(t, err)
	for i, row := range rows {
		cell, _ := excelize.CoordinatesToCellName(2, i+2)
		must(t, book.SetSheetRow(sheet, cell, &row))
	}
}

func saved(t *testing.T, book *excelize.File) []byte {
	t.Helper()
	buffer, err := book.WriteToBuffer()
	must(t, err)
	return buffer.Bytes()
}

func TestWorkbookGivesValuesNotDisplays(t *testing.T) {
	book := excelize.NewFile()
	day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
	fill(t, book, "Sheet1", []any{"Read me"})
	fill(t, book, "Parts",
		[]any{"name", "cost", "share", "due", "stocked", "stored", "typed"},
		[]any{"Ada", 1234.567, 0.255, day, true, 1.234, "1.750"},
		[]any{"Bo", 0.004, 1, day, false, "2,5", "2,5"})
	fill(t, book, "Old", []any{"name", "cost"}, []any{"Cy", 7})
	money := `#,##0.0 "days";[Red]\-0`
	for column, style := range map[string]*excelize.Style{"C": {CustomNumFmt: &money}, "D": {NumFmt: 9}, "E": {NumFmt: 14}} {
		id, err := book.NewStyle(style)
		must(t, err)
		must(t, book.SetCellStyle("Parts", column+"3", column+"4", id))
	}
	data := saved(t, book)

	got, notes, err := summarise("t.xlsx", data, Options{})
	want := "name {Ada/Bo} cost [1234.567 0.004] share [0.255 1] due {2024-01-31/2024-01-31} stocked {TRUE/FALSE} stored [1.234 2.5] typed [1750 2.5]"
	if got != want || !strings.Contains(notes, `"Parts" is read`) {
		t.Errorf("got %s, %s, %v\nwant %s", got, notes, err, want)
	}
	if got, _, err := summarise("t.xlsx", data, Options{Sheet: "old"}); got != "name {Cy} cost [7]" {
		t.Errorf("the named sheet gave %s, %v", got, err)
	}
	_, err = Read("t.xlsx", data, Options{Sheet: "Part"})
	wantError(t, err, `did you mean "Parts"`)
}

func TestWorkbookRefusesWhatWouldBeMisread(t *testing.T) {
	book := excelize.NewFile()
	fill(t, book, "Sheet1", []any{"name", "cost"}, []any{"Ada", 2}, []any{"Bo", time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC)}, []any{"Cy", 3})
	_, _, err := summarise("t.xlsx", saved(t, book), Options{})
	wantError(t, err, `row 4, column "cost" ... not a number`)

	// The library marks its own formulas as text, which other programs do not.
	must(t, book.SetCellFormula("Sheet1", "C6", "C3+1"))
	var data bytes.Buffer
	written := saved(t, book)
	parts, err := zip.NewReader(bytes.NewReader(written), int64(len(written)))
	must(t, err)
	archive := zip.NewWriter(&data)
	for _, part := range parts.File {
		xml, err := fs.ReadFile(parts, part.Name)
		must(t, err)
		w, err := archive.Create(part.Name)
		must(t, err)
		_, err = w.Write(bytes.ReplaceAll(xml, []byte(` t="str"`), nil))
		must(t, err)
	}
	must(t, archive.Close())
	_, err = Read("t.xlsx", data.Bytes(), Options{})
	wantError(t, err, "cell C6 ... no saved result")
}

func TestWorkbookPastTheLimitIsNotUnpacked(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: MaxUnzipped + 1})
	must(t, err)
	must(t, archive.Close())
	_, err = Read("t.xlsx", data.Bytes(), Options{})
	wantError(t, err, "limit of 256 MB")
}
