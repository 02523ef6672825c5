package tune

import "github.com/herna-hall/herna/internal/games/five/engine/network"

// learn carries the errors of the sample just studied back through the layers.
func (l *learner) learn(s *sample, miss float32) {
	mover := s.context.Mover
	w, slopes := &l.weights.Sides[mover], &l.slopes.Sides[mover]
	var querySlope channels
	gather(&l.hearing, s.moves, &querySlope)
	for c, q := range &l.query {
		if querySlope[c] /= network.Unit; q*querySlope[c] < 0 && max(q, -q) >= network.Most {
			querySlope[c] = 0
		}
	}
	exchange(mover, querySlope[:])
	addScaled(slopes.QueryBias[:], querySlope[:], 1)
	slopes.ValueBias[s.context.Pressure] += miss

	var first, second layer
	for j, x := range &l.hidden[1] {
		if slopes.Value[network.Hidden+j] += miss * x; x > 0 {
			second[j] = miss * w.Value[network.Hidden+j]
		}
	}
	addScaled(slopes.DeepBias[:], second[:], 1)
	for j, x := range &l.hidden[0] {
		if slopes.Value[j] += miss * x; x > 0 {
			first[j] = miss*w.Value[j] + dot(querySlope[:], w.Query[j][:]) + dot(second[:], w.Deep[j][:])
			addScaled(slopes.Query[j][:], querySlope[:], x)
			addScaled(slopes.Deep[j][:], second[:], x)
		}
	}
	addScaled(slopes.Pressure[s.context.Pressure][:], first[:], 1)
	for i, pairs := range s.context.Pairs {
		addScaled(slopes.Pairs[i][pairs][:], first[:], 1)
	}
	for i, x := range &l.pool {
		l.poolSlope[i] = dot(first[:], w.Mix[i][:]) * network.PoolGain
		addScaled(slopes.Mix[i][:], first[:], x)
	}
	for c := range network.Channels {
		l.poolSlope[network.Channels+c] *= network.MaximumGain
	}
	exchange(mover, l.poolSlope[:])

	clear(l.voiceSlopes[:slot(int(s.cells[len(s.cells)-1].At))+1])
	l.near = s.near.Append(l.near[:0])
	scatterEchoes(&l.hearing, l.near)
	scatterVoices(&l.hearing, s.cells)
}

// settle hands the rows' slopes to the weights that the rows are made of.
func (l *learner) settle(lines []network.Line) {
	hand := func(to *sound, row, view int) {
		for part := range 2 {
			addScaled(to[part*network.View:][:network.View], l.rowSlopes[row][part][view*network.View:], 1)
		}
	}
	for i := range l.slopes.Knights {
		hand(&l.slopes.Knights[i], network.FirstKnight+i, 0)
		hand(&l.slopes.Knights[i], network.FirstKnight+network.OtherView(i), 1)
	}
	for i, line := range lines {
		for view, made := range line {
			hand(&l.slopes.Lines[made.Neighbourhood], network.FirstLine+i, view)
			hand(&l.slopes.Sides[view].Shapes[made.Shapes], network.FirstLine+i, view)
		}
	}
	clear(l.rowSlopes)
}
