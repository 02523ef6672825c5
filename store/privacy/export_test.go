package privacy

const HoldNick = holdNick
