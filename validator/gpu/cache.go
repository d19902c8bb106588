package gpu

import "slices"

// cacheSize is enough for several files that are checked side by side, and keeps a worker's memory flat.
const cacheSize = 32

// Cache keeps a worker's latest compiled shaders, since a check draws each one in many cases.
type Cache[T any] struct {
	entries []cacheEntry[T] // the least recently used first
}

type cacheEntry[T any] struct {
	key     string
	value   T
	release func()
}

// Get returns what compile gave for the key. What fails to compile is released at once.
func (c *Cache[T]) Get(key string, compile func() (value T, release func(), err error)) (T, error) {
	e := cacheEntry[T]{key: key}
	if i := slices.IndexFunc(c.entries, func(e cacheEntry[T]) bool { return e.key == key }); i >= 0 {
		e = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	} else {
		var err error
		if e.value, e.release, err = compile(); err != nil {
			e.release()
			return *new(T), err
		}
	}
	c.entries = append(c.entries, e)
	return e.value, nil
}

// Trim releases the oldest entries. Call it between pictures, when none is in use.
func (c *Cache[T]) Trim() {
	for len(c.entries) > cacheSize {
		c.entries[0].release()
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}
