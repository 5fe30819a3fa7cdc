"""The mathematics. Each method is written once and reports to a recorder."""
