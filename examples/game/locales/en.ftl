title = Last Lantern
tagline = Keep the light until dawn
play = Keep watch
settings = Settings
back = Back
hall = Hall of wardens
warden = Warden of tower { $tower }
banished = { $count ->
    [one] One wraith
   *[other] { $count } wraiths
}

general = General
language = Language
size = Size of the interface
numbers = Damage numbers
controls = Controls
keyboard = Keyboard
gamepad = Gamepad
rebind = Press a key or a button for { $ability }
    .cancel = Esc or B cancels

strike = Strike
flame = Flame
frost = Frost
mend = Mend
health = Health
oil = Lantern oil
wraith = Wraith
defeat = The light is out
