package main

type importCommand struct {
	databaseFlags
	Members    importMembersCommand `cmd:"" help:"Load members and their ratings from a CSV file, and print their claim links."`
	ClaimLinks claimLinksCommand    `cmd:"" help:"Print new links for the members who have not claimed their accounts. Earlier links stop working."`
}
