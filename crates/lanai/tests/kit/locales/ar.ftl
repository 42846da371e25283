hello = مرحبا { $name }
