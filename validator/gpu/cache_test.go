package gpu

import (
	"errors"
	"slices"
	"strconv"
	"testing"
)

func TestCacheKeepsTheLatest(t *testing.T) {
	var c Cache[int]
	var compiled int
	var released []int
	get := func(n int, failure error) error {
		got, err := c.Get(strconv.Itoa(n), func() (int, func(), error) {
			compiled++
			return n, func() { released = append(released, n) }, failure
		})
		if err == nil && got != n {
			t.Errorf("key %d gives %d", n, got)
		}
		return err
	}
	for n := range cacheSize + 2 {
		_, _ = get(n, nil), get(0, nil)
	}
	if compiled != cacheSize+2 || released != nil {
		t.Errorf("before a trim, %d were compiled and %v released", compiled, released)
	}
	refusal := errors.New("refused")
	for range 2 {
		c.Trim()
		if get(-1, refusal) != refusal {
			t.Error("a refusal was kept as a success")
		}
	}
	if !slices.Equal(released, []int{1, 2, -1, -1}) {
		t.Errorf("%v were released", released)
	}
}
