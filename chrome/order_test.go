package chrome

import (
	"slices"
	"testing"
)

func TestNamesAreOrderedAsPeopleCount(t *testing.T) {
	want := []string{"9", "10", "Ebay", "ébay 2", "Etsy", "Øre", "Shop", "shop 1", "Shop 02", "Shop  3", "Shop ４", "Shop 10", "Shop 99999999999999999999", "Shop A", "店铺一", "店铺二", "店铺三", "店铺十", "店铺十一", "店铺二十"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if sortByName(got, func(name string) string { return name }); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
