package table

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func column(text, name string, choices Choices) (Selection, error) {
	t, err := Read(text, choices)
	if err != nil {
		return Selection{}, err
	}
	return t.Select(name)
}

func holds(s Selection, values ...float64) bool {
	return len(s.Columns) == 1 && slices.Equal(s.Columns[0], values)
}

// asSaved holds one table, saved in many ways.
var asSaved = map[string]string{
	"clean":                  "part,hours\na,1.5\nb,-2.25\nc,1300\n",
	"semicolons":             "part;hours\na;1.5\nb;-2.25\nc;1300",
	"tabs":                   "part\thours\na, b\t1.5\n\t-2.25\nc\t1300\n",
	"bars":                   "part|hours\na|1.5\nb|-2.25\nc|1300\n",
	"decimal commas":         "part;hours\na;1,5\nb;-2,25\nc;1300\n",
	"quoted decimal commas":  "part,hours\na,\"1,5\"\nb,\"-2,25\"\nc,1300\n",
	"quotes":                 "\"part\";\"hours\"\n\"a;\n\"\"x\"\"\";\"1.5\"\n\"b\";\"-2.25\"\n\"c\";\"1300\"\n",
	"mark and CRLF":          "\uFEFFhours,part\r\n1.5,a\r\n-2.25,b\r\n1300,c\r\n",
	"CR":                     "part,hours\ra,1.5\rb,-2.25\rc,1300\r",
	"Latin-1 text":           "part,hours\n\xe9,1.5\nb,-2.25\nc,1300\n",
	"empty rows":             "\npart,hours\n\na,1.5\n,\n  \nb,-2.25\nc,1300\n,\n\n",
	"title":                  "Lifetimes, 2026\n\npart;hours\na;1,5\nb;-2,25\nc;1300\n",
	"title that is the name": "Hours\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"export details":         "Source,bench\nRows,3\n\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"row of groups":          "what,measured\npart,hours\na,1.5\nb,-2.25\nc,1300\n",
	"case and spaces":        "Part , HOURS \na, 1.5 \nb, −2.25\nc, 1.3E+03\n",
	"code fence":             "```csv\npart,hours\na,1.5\nb,-2.25\nc,1300\n```\n",
	"separator line":         "sep=;\npart;hours\na;1,5\nb;-2,25\nc;1300\n",
	"trailing separators":    "part,hours,\na,1.5,\nb,-2.25,\nc,1300,\n",
	"thousands commas":       "part,hours\na,1.5\nb,-2.25\nc,\"1,300.0\"\n",
	"thousands points":       "part;hours\na;1,5\nb;-2,25\nc;1.300,0\n",
	"thousands spaces":       "part;hours\na;1,5\nb;-2,25\nc;1\u00A0300\n",
	"semicolons in text":     "hours,tags\n1.5,a;b\n-2.25,c;d\n1300,e;f\n",
	"years as names":         "hours,2025\n1.5,1\n-2.25,2\n1300,3\n",
	"one column with commas": "hours\n1,5\n-2,25\n1300\n",
	"title on one column":    "Lifetimes\nhours\n1.5\n-2.25\n1300\n",
	"a category named total": "kind,hours\ntotal,1.5\npartial,-2.25\ntotal,1300\n",

	"plain spaces in thousands": "part;hours\na;1,5\nb;-2,25\nc;1 300\n",
	"space after a quote":       "part,hours\n\"a, b\" ,1.5\nb,-2.25\nc,1300\n",
	"inch marks":                "part,hours\n5\" disk,1.5\n3\",-2.25\nc,1300\n",
	"quotes between tabs":       "part\thours\n\"big\" disk\t1.5\n\"odd\t-2.25\n3\" disk\t1300\n",
	"ditto marks":               "part,hours\na,1.5\n\",-2.25\n\",1300\n",
	"stray quote in a title":    "\"Bench 2\n\npart,hours\n\"a\",1.5\nb,-2.25\nc,1300\n",
	"units":                     "part,hours\n,h\na,1.5\nb,-2.25\nc,1300\n",
	"dashes for units":          "part,hours\n,-\na,1.5\nb,-2.25\nc,1300\n",
	"units with digits":         "t,hours,g\n10^3 s,1/s,m/s2\n0,1.5,1\n1,-2.25,2\n2,1300,4\n",
	"logger":                    "TOA5,bench,CR1000,4711\nstamp,n,hours,v,w\nTS,RN,h,V,V\n,,Avg,Avg,Smp\nt,0,1.5,1,1\nu,1,-2.25,1,1\nv,2,1300,1,1\n",
	"details with no gap":       "Samples,3\nid,part,hours\n1,a,1.5\n2,b,-2.25\n3,c,1300\n",
	"comments":                  "# run 3, 2026\npart,hours\na,1.5\n# moved, 12\nb,-2.25\nc,1300\n# end\n",
	"labels with a hash":        "#,hours\n#1,1.5\n#2,-2.25\n#3,1300\n",
	"footer":                    "hours,part\n1.5,a\n-2.25,b\n1300,c\n\nSource: bench 2\nSigned\n",
	"Markdown":                  "| part | hours |\n|:--|--:|\n| a | 1.5 |\n| b | -2.25 |\n| c | 1300 |\n",
	"psql":                      " id | hours\n----+------\n 1 | 1.5\n 2 | -2.25\n 3 | 1300\n(3 rows)\n",
	"Max is a name":             "name,hours\nAda,1.5\nBo,-2.25\nMax,1300\n",
	"a rating of average":       "id,hours,rating\n1,1.5,good\n2,-2.25,poor\n3,1300,average\n",
	"a label with a per cent":   "part,hours\n% fat,1.5\nb,-2.25\nc,1300\n",
	"a control comes last":      "id,hours\nS1,1.5\nS2,-2.25\nControl,1300\n",
	"a unit of 1":               "t,n,hours\ns,1,h\n0,5,1.5\n1,6,-2.25\n2,7,1300\n",
	"a stray quote and an inch": "part\thours\n\"odd\t1.5\nb\t-2.25\n3\"\t1300\n",
	"aligned by tabs":           "part\t\thours\nlongest_part\t1.5\nb\t\t-2.25\nc\t\t1300\n",
	"tabs under spaces":         "t hours\n0\t1.5\n1\t-2.25\n2\t1300\n",
	"Na is sodium":              "Na,hours\n1,1.5\n2,-2.25\n3,1300\n",

	"spaces":                  "part hours\na 1.5\nb -2.25\nc 1300\n",
	"spaces, decimal commas":  "part hours\na 1,5\nb -2,25\nc 1300,0\n",
	"numbers, decimal commas": "t hours\n0,5 1,5\n1,5 -2,25\n2,5 1300\n",
	"NumPy":                   "# Run 3, taken 2026\n# two words\n# t hours\n0.0e+00 1.5e+00\n1.0e+00 -2.25e+00\n2.0e+00 1.3e+03\n",
	"NumPy with commas":       "# t,hours\n0.0,1.5\n1.0,-2.25\n2.0,1300.0\n",
	"NumPy, mixed separators": "# t hours\n0.0\t1.5\n1.0\t-2.25\n2.0\t1300.0\n",
	"NumPy, commas in header": "# t, hours\n0.0 1.5\n1.0 -2.25\n2.0 1300.0\n",
	"comment with no space":   "#t hours\n0 1.5\n#1 7\n1 -2.25 # redone\n2 1300\n",
	"long preamble":           strings.Repeat("# note 1, of 2\n", 200) + "t hours\n0 1.5\n1 -2.25\n2 1300\n",
	"Fortran":                 "  t  hours\n  0  1.5D+00\n  1 -2.25D+00\n  2  1.3D+03\n",
	"write.table":             "\"part\" \"hours\"\n\"1\" \"a b\" 1.5\n\"2\" \"b\" -2.25\n\"3\" \"c\" 1300\n",
	"printed data frame":      "    hours  n\n0    1.50  7\n1   -2.25  8\n2  1300.0  9\n",
	"labels of several words": "lamp type    hours\nlong life    1.5\nplain        -2.25\nplain        1300\n",
	"all labels of two words": "lamp     hours\nLamp 1   1.5\nLamp 2   -2.25\nLamp 3   1300\n",
	"spaces, units and rules": "Bench two\nt hours\ns h\n-- -----\n0 1.5\n1 -2.25\n2 1300\n\nTaken on 3 May\n",
	"one column under prose":  "Mean: 433.1\nCount: 3\n\nData: hours\n------\n  1.5\n  -2.25\n  1300\n",
	"prose with numbers": "Reference:  Doe, J., 1978\nData:  1 Response (hours)\n   3 Observations\n   2 Parameters\n\n" +
		"  b1 =  500  250  2.3E+02  2.7E+00\n  b2 =  0.1  0.5  5.5E-04  7.2E-06\n\nDegrees of Freedom:  1\n\n" +
		"Data:  hours   x\n  1.5E0  77.6E0\n  -2.25E0  114.9E0\n  1300E0  141.1E0\n",
}

func isHours(s Selection) bool {
	return holds(s, 1.5, -2.25, 1300) && slices.Equal(s.Rows, []int{0, 1, 2})
}

func TestFilesAsSavedGiveTheCleanResult(t *testing.T) {
	for name, text := range asSaved {
		if got, err := column(text, "hours", nil); err != nil || !isHours(got) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestALoneColumnNeedsNoName(t *testing.T) {
	for _, text := range []string{
		"1.5\n-2.25\n1300", "hours\n1.5\n-2.25\n1300\n", "hours,\n1.5,\n-2.25,\n1300,\n",
		"# Source: bench\nhours\n1.5\n-2.25\n1300\n",
		"Lifetimes\n\nhours\n1,5\n-2,25\n1300\n", "1,5;\n-2,25;\n1300;\n", "1.5\n-2.25\n1300\n\n\n",
		"Life in hours\n 1.5\n -2.25\n 1300\n", "hours\nh\n1.5\n-2.25\n1300\n", "\t1.5\n\t-2.25\n\t1300\n",
		"Mean: 433.1\nSeen by Doe, 1978\nCount: 3\n\nData: Y\n------\n  1.5\n  -2.25\n  1300\n",
	} {
		if got, err := column(text, "", nil); err != nil || !isHours(got) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestOtherNumbersSettleAMark(t *testing.T) {
	for text, want := range map[string]float64{
		"x,y\n1.234,1\n":              1.234,
		"x;y\n1.234;0.5\n":            1.234,
		"x\ty\n1.234\t1\n":            1.234,
		"x;y\n1,234;1\n":              1.234,
		"x\ty\n1,234\t0,5\n":          1.234,
		"x\n1,234\n0,5\n":             1.234,
		"x;y\n1.234;1\n1.000,5;2\n":   1234,
		"x\n\"1,234\"\n\"1,000.5\"\n": 1234,
	} {
		if got, err := column(text, "x", nil); err != nil || got.Columns[0][0] != want {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestEmptyCellsAreCounted(t *testing.T) {
	want := Selection{Columns: [][]float64{{1, 3}}, Rows: []int{0, 2}, Empty: 1}
	for _, text := range []string{"x,y\n1,1\n,2\n3,3\n", "y,x\n1,1\n2\n3,3\n", "x\n1\n\n3\n", "x\n1\n\"\"\n3\n"} {
		if got, err := column(text, "x", nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestMissingValuesAreCounted(t *testing.T) {
	for _, mark := range []string{"NA", "NaN", "nan", "#N/A", "n/a", "NULL", "<NA>"} {
		for _, form := range []string{"x\n@\n1\n@\n3\n@\n", "k,x\na,@\nb,1\nc,@\nd,3\ne,@\n", "x y\n@ @\n1 1\n@ 2\n3 3\n@ @\n"} {
			text := strings.ReplaceAll(form, "@", mark)
			if got, err := column(text, "x", nil); err != nil || !holds(got, 1, 3) || got.Missing != 3 || !slices.Equal(got.Rows, []int{1, 3}) {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
	if got, err := column("NA\n2\n", "", nil); err != nil || !holds(got, 2) || got.Missing != 1 {
		t.Errorf("with no header: got %v, %v", got, err)
	}
}

func TestDecode(t *testing.T) {
	late := strings.Repeat("1\n", 1000) + "−2"
	for file, want := range map[string]string{
		"Gr\xf6\xdfe \x80": "Größe €", "\xff\xfe\xb5\x00m\x00": "µm", "\xfe\xff\x00\xb5\x00m": "µm", "\uFEFFµm": "µm", late: late,
	} {
		if got := Decode([]byte(file)); got != want {
			t.Errorf("%.20q became %.20q", file, got)
		}
	}
	for b := range 256 {
		if got, want := Decode([]byte{byte(b)}), string(charmap.Windows1252.DecodeByte(byte(b))); got != want {
			t.Errorf("byte %#x became %q, want %q", b, got, want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"", "", "empty"},
		{"x,y\n", "x", "no numbers"},
		{"x;y\n", "x", "no numbers"},
		{"k,x\na,-\nb,1\n", "x", "row 2"},
		{"x,y\n1,2\n", "", `"x", "y"`},
		{"x,y\n1,2\n", "z", `no column named "z"`},
		{"x,x\n1,2\n", "x", "columns 1 and 2"},
		{"x,y\n1,2\nlost,3\n", "x", `row 3, under "x": "lost" is not a number`},
		{"x\n1\n2\n3 456\n", "", `"3 456" has spaces between its digits`},
		{"x\n950\n1 234\n2 345\n", "x", "row "},
		{"x y z\n1 2 3\n4   6\n7 8 9\n", "y", "row 3 has 2 cells for 3 columns"},
		{"x y\n1 2\n4 5\n7\n", "y", "row 4 has 1 cell"},
		{"x y name\n1 5 Lamp A\n2 7 Lamp B\n", "x", "row 2 has 4 cells"},
		{"t\tx\n1\t2\n3 4\n", "x", "another separator"},
		{"k,x\na,1\nb,2\nc,5\nd;3\n", "x", "another separator"},
		{"x\n1\ninf\n", "", "row 3"},
		{"x\n1\n-\n2\n", "", "row 3"},
		{"x\n#DIV/0!\n1\n", "", "row 2"},
		{"k,x\na,about 5\nb,1\n", "x", "row 2"},
		{"k,x\na,<0.5\nb,1\n", "x", "row 2"},
		{"x\n1\n0x10\n", "", "row 3"},
		{"x\n1\n1e999\n", "", "too large"},
		{"x\n1\n1e-999\n", "", "too small"},
		{"x\n12x\n1\n", "", "row 2"},
		{"1\n2\nabc\n3\n", "", "row 3"},
		{"1.2.3\n2\n", "", "row 1"},
		{"x,y\n1,5,2,5\n", "x", "row 2 has 4 cells"},
		{"x,y\n\"1,234\",2\n", "x", "row 2, under \"x\": \"1,234\" is ambiguous"},
		{"x;y\n1.234;0,5\n", "x", "ambiguous"},
		{"x;y\n1.234;1\n0,5;2\n", "x", "ambiguous"},
		{"x,y\n1,\"a\n2,b\n", "x", "row 2 has a quotation mark"},
		{"n,x\na,1\nb,2\nTotal,3\n", "x", "row 4"},
		{"n,x\na,1\n\nn,x\nb,2\n", "x", "row 4"},
		{"\xff\xfex\x00\n\x001\x00", "", "UTF-16"},
		{strings.Repeat("1", MaxBytes+1), "", "limit"},
		{strings.Repeat("1,", MaxColumns+1), "", "limit"},
		{strings.Repeat(",", MaxCells+1), "", "limit"},
	} {
		if got, err := column(c.text, c.name, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, %v; want an error with %q", c.text, got, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range asSaved {
		f.Add(text, "hours")
	}
	f.Add("1\n2\n", "")
	f.Fuzz(func(t *testing.T, text, name string) {
		table, err := Read(text, nil)
		if err != nil {
			return
		}
		p := table.Preview()
		if slices.ContainsFunc(p.Rows, func(row []string) bool { return len(row) != 1+len(p.Columns) }) {
			t.Errorf("the preview is ragged: %v", p)
		}
		if c, err := table.Select(name); err == nil && (len(c.Rows) == 0 || len(c.Rows) != len(c.Columns[0]) || !slices.IsSorted(c.Rows)) {
			t.Errorf("the column is inconsistent: %v", c)
		}
		for _, setting := range p.Settings {
			for _, option := range setting.Options {
				if other, err := Read(text, Choices{setting.Key: option.Value}); err == nil {
					other.Preview()
				}
			}
		}
	})
}

func BenchmarkColumn(b *testing.B) {
	text := "x\n" + strings.Repeat("-1.17641472\n0.931\n2.561\n", 33_333)
	for b.Loop() {
		if _, err := column(text, "x", nil); err != nil {
			b.Fatal(err)
		}
	}
}
