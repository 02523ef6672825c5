// Package releases holds the current build to what every release in releases.txt
// promised: its data opens whole, its transcripts replay, and its Go API stays.
package releases
