"""The places on the tiles. The names are our own."""

Tile = tuple[str, str]
"""The place that is face up, and the one on the back."""

_ = str  # Marks a name for translators. The rules know it in English, and the board translates it.

CITY_HALL = _("City Hall")
BONUSES = (_("Harbour"), _("Airport"), _("Beach"), _("Forest"), _("Ski slope"), _("Lighthouse"))

TILES: tuple[Tile, ...] = (
    (_("School"), _("Dentist")),
    (_("Library"), _("Car wash")),
    (_("University"), _("Botanic garden")),
    (_("Nursery"), _("Fortune teller")),
    (_("Museum"), _("Embassy")),
    (_("Art gallery"), _("Church")),
    (_("Theatre"), _("Warehouse")),
    (_("Cinema"), _("Fire station")),
    (_("Opera house"), _("Hotel")),
    (_("Bandstand"), _("Windmill")),
    (_("Disco"), _("Travel agent")),
    (_("Karaoke lounge"), _("Taxi rank")),
    (_("Circus"), _("Clock tower")),
    (_("Funfair"), _("Spy hideout")),
    (_("Zoo"), _("Post office")),
    (_("Aquarium"), _("Palace")),
    (_("Playground"), _("Building site")),
    (_("Skate park"), _("Retirement home")),
    (_("Swimming pool"), _("Heliport")),
    (_("Skating rink"), _("Stables")),
    (_("Stadium"), _("Public toilets")),
    (_("Gym"), _("Bus stop")),
    (_("Tennis court"), _("Statue")),
    (_("Golf course"), _("Haunted mansion")),
    (_("Bowling alley"), _("Bank")),
    (_("Climbing wall"), _("Castle")),
    (_("Karate club"), _("Recycling centre")),
    (_("Yoga studio"), _("Dog kennels")),
    (_("Spa"), _("Bike hire")),
    (_("Games arcade"), _("Farm")),
    (_("Bakery"), _("Dinosaur dig")),
    (_("Café"), _("Railway terminus")),
    (_("Pizzeria"), _("Fountain")),
    (_("Sushi bar"), _("Robot workshop")),
    (_("Burger van"), _("Courthouse")),
    (_("Ice cream stand"), _("Cottage")),
    (_("Sweet shop"), _("Power plant")),
    (_("Tea room"), _("Vet")),
    (_("Pub"), _("Petrol pump")),
    (_("Butcher"), _("Duck pond")),
    (_("Fishmonger"), _("UFO landing pad")),
    (_("Cheese cellar"), _("Radio mast")),
    (_("Market"), _("Wedding venue")),
    (_("Supermarket"), _("Observatory")),
    (_("Shopping mall"), _("Prison")),
    (_("Florist"), _("Skyscraper")),
    (_("Bookshop"), _("Factory")),
    (_("Toy store"), _("Optician")),
    (_("Jeweller"), _("Garage")),
    (_("Tailor"), _("Allotments")),
    (_("Shoemaker"), _("Wizard's den")),
    (_("Hairdresser"), _("Newsroom")),
    (_("Tattoo parlour"), _("Cemetery")),
    (_("Nail salon"), _("Laboratory")),
    (_("Launderette"), _("Police station")),
    (_("Pharmacy"), _("Campsite")),
    (_("Hospital"), _("Beehives")),
)

LOCATIONS = tuple(name for tile in TILES for name in tile)
