-product = Lanai
hello = Hello, { $name }!
about = About { -product }
only-english = Only in English
colour = Color
save =
    .label = Save
files = { $count ->
    [0] No files
    [one] One file
   *[other] { $count } files
}
weight = { NUMBER($kg, minimumFractionDigits: 1, maximumFractionDigits: 1) } kg
