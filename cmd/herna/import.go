package main

type importCommand struct {
	databaseFlags
	Members    importMembersCommand `cmd:"" help:"Load members and their ratings from a CSV file, and print their claim links."`
	ClaimLinks claimLinksCommand    `cmd:"" help:"Print new links for the members who have not claimed their accounts. Earlier links stop working."`

	Games       importGamesCommand      `cmd:"" help:"Load games into a collection of the opening explorer."`
	Collections collectionsCommand      `cmd:"" help:"List the explorer's collections."`
	Remove      removeCollectionCommand `cmd:"" help:"Remove a collection and its games."`
	Reindex     reindexCommand          `cmd:"" help:"Make the explorer's index anew."`
}
