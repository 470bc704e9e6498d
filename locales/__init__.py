"""Every sentence a player reads, one folder of Fluent files a language."""
