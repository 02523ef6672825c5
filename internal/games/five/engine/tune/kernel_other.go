//go:build !amd64 || purego

package tune

var (
	addScaled     = addScaledPortable
	dot           = dotPortable
	adam          = adamPortable
	gather        = gatherPortable
	scatterEchoes = scatterEchoesPortable
	scatterVoices = scatterVoicesPortable
)
