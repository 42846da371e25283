hello = Cześć, { $name }!
files = { $count ->
    [one] Jeden plik
    [few] { $count } pliki
   *[many] { $count } plików
}
