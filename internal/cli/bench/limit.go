package bench

const (
	// limitP99 is the delay, in milliseconds, within which a rate counts as carried.
	limitP99 = 100
	// limitPrecision ends the search: the rate found and one that failed are this close.
	limitPrecision = 1.08
	limitStride    = 1.6
	// maxLimitSteps covers rates a thousand times above or below the first.
	maxLimitSteps = 20
)

func (f Figures) carried() bool {
	return f.P99 < limitP99 && f.Lost == 0 && f.Errors == 0 && f.Moves > 0
}

// doubtful tells a miss that one stall of the machine would explain, and that must not end the search alone.
func (f Figures) doubtful() bool {
	return !f.carried() && f.P50 < limitP99/2 && f.Lost == 0 && f.Errors == 0
}

// findLimit searches for the highest rate that is carried, in strides from the
// first and then by halving the gap. If none is carried, best is the last tried.
func findLimit(rate float64, try func(rate float64) (Figures, error)) (best Figures, steps []Figures, err error) {
	var good, bad float64
	for range maxLimitSteps {
		figures, err := try(rate)
		if err == nil && figures.doubtful() {
			steps = append(steps, figures)
			figures, err = try(rate)
		}
		if err != nil {
			return best, steps, err
		}
		steps = append(steps, figures)
		if figures.carried() || good == 0 {
			best = figures
		}
		if figures.carried() {
			good = rate
		} else {
			bad = rate
		}
		switch {
		case bad == 0:
			rate *= limitStride
		case good == 0:
			rate /= limitStride
		case bad/good > limitPrecision:
			rate = (good + bad) / 2
		default:
			return best, steps, nil
		}
	}
	return best, steps, nil
}
