package table

import "testing"

func TestTextIsNoFormulaInASpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		"a-b=c.md": "a-b=c.md", "=A1": "'=A1", "+1": "'+1", "-1": "'-1", "@x": "'@x",
		"\t=A1": " '=A1", "a\r\n=A1": "a  =A1", "a;=A1": "a;'=A1", `a;"=A1`: `a;"'=A1`,
	} {
		if got := AsText(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
