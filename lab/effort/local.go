package effort

// Local returns the one value of type T that belongs to a meter's session, for a cache that must be bounded for the
// session as a whole. Nothing else of a session travels with its formulas. A nil Meter gives a new value each time.
func Local[T any](m *Meter) *T {
	if m == nil {
		return new(T)
	}
	for _, local := range m.locals {
		if found, is := local.(*T); is {
			return found
		}
	}
	made := new(T)
	m.locals = append(m.locals, made)
	return made
}
