--!strict
-- The types of `@lanai/markdown`, which is written in Rust.

--- A block, or a stretch of text. Its array entries are its content.
export type Element = {
	--- The blocks are "paragraph", "heading", "quote", "code_block", "list", "item", "table", "row", "cell" and
	--- "rule". In them are "emphasis", "strong", "strike", "code", "link" and "image".
	kind: string,
	--- Of a heading, from 1 to 6.
	level: number?,
	--- The first number of a numbered list.
	start: number?,
	--- Of an item that is a task.
	checked: boolean?,
	--- Of a fenced code block.
	language: string?,
	--- Of each column of a table, whose first row is its header.
	align: { "start" | "center" | "end" }?,
	--- Of a link or an image.
	url: string?,
	[number]: Element | string,
}

--- Parses a document. The first `kept` blocks are those of the text that it was last given, and `blocks` follow them.
export type Parser = (text: string) -> ({ Element }, number)

return (nil :: any) :: { parser: () -> Parser }
