colour = Colour
