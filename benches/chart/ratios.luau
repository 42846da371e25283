--!strict
-- Written by `cargo xtask compare`.
return {
	{ "20,000 rows: build", 2.2, 3.4 },
	{ "20,000 rows: build, mount, layout, text, teardown", 5.0, 11.2 },
	{ "3,000 cards: the same", 3.0, 4.6 },
	{ "Change one text among 2,000 rows", 22.0, 19.0 },
	{ "Change one text among 20,000 rows", 215.8, 499.2 },
	{ "4,000 messages: flip one flag", 1.8, 1.7 },
	{ "1,000 animated dots: one frame", 2.0, 1.8 },
	{ "Start a VM and mount one text", 1.5, 1.9 },
	{ "The same, first in its process", 0.9, 1.2 },
} :: { { any } }
