package lists

import (
	"slices"
	"testing"
)

func TestOrderKeepsEqualValuesInPlace(t *testing.T) {
	values := make([]float64, 40)
	var even, odd []int
	for i := 0; i < len(values); i += 2 {
		values[i], even, odd = 1, append(even, i), append(odd, i+1)
	}
	if got, want := Order(values), slices.Concat(odd, even); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJoinFew(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	for n, want := range []string{"", "a", "a and b", "a, b and c", "a, b and 2 more"} {
		if got := JoinFew(names[:n], 3); got != want {
			t.Errorf("%d names: got %q, want %q", n, got, want)
		}
	}
	if names[2] != "c" {
		t.Errorf("the names were changed to %q", names)
	}
}
