package ir

// KeywordSteps returns how many variants it takes to have had every keyword on, when all sets step on together.
func (s *Shader) KeywordSteps() (most int) {
	for _, pass := range s.Passes {
		for _, set := range pass.Keywords {
			most = max(most, len(set.Keywords))
		}
	}
	return most
}
