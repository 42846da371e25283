--!strict
-- Written by `cargo xtask compare`.
return {
	{ "20,000 rows: build", 2.2, 4.3 },
	{ "20,000 rows: build, mount, layout, text, teardown", 5.0, 13.2 },
	{ "3,000 cards: the same", 3.0, 5.0 },
	{ "Change one text among 2,000 rows", 22.1, 18.3 },
	{ "Change one text among 20,000 rows", 216.7, 839.5 },
	{ "4,000 messages: flip one flag", 2.1, 2.5 },
	{ "1,000 animated dots: one frame", 3.0, 2.6 },
	{ "Start a VM and mount one text", 1.5, 2.5 },
	{ "The same, first in its process", 0.9, 1.4 },
} :: { { any } }
