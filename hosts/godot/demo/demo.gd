extends Node2D
## A player who builds, two deckhands who build and haul, a stockpile, and a duct that carries ore.

const HELP := """Left click: pick up, or build with what you hold.  Right click: have crew build.
Q: drop.  F5: save.  F9: load.  Edit content/Prototypes/beacon.yml while this runs."""
const RECIPES: Array[String] = ["Wall", "Window", "Duct", "Beacon"]
const DECK := Rect2i(0, 0, 16, 9)
const STOCKPILE := Rect2i(1, 5, 3, 3)

var player := 0
var last_bin := 0
var recipe := RECIPES[0]
## Where the player is to do something once they get there.
var errand := Vector2i.MAX

@onready var world: HullwrightWorld = $World
@onready var view: HullwrightView2D = $View


func _ready() -> void:
	world.register_action("Announce", announce)
	world.happened.connect(on_event)
	set_scene()
	fill_menu()
	$View/Stockpile.position = STOCKPILE.position * view.tile_size
	$View/Stockpile.size = STOCKPILE.size * view.tile_size
	$News.text = HELP


func set_scene() -> void:
	world.lay_floor("Plating", DECK)
	player = world.spawn_actor(Vector2i(7, 4), "Engineer")
	world.give(player, "SteelSheet", 30)
	for x: int in [5, 6]:
		world.spawn_actor(Vector2i(x, 7), "Deckhand")

	world.add_stockpile(STOCKPILE)
	for x: int in [9, 10, 11]:
		world.spawn("SteelSheet", Vector2i(x, 7), 30)
	world.spawn("GlassSheet", Vector2i(12, 7), 30)
	world.spawn("Wrench", Vector2i(13, 7))
	world.spawn("Screwdriver", Vector2i(14, 7))
	order(Vector2i(12, 4), "Beacon")

	var first_bin := world.spawn("Bin", Vector2i(1, 1))
	var store := {"type": "inside", "holder": first_bin, "container": "inventory"}
	world.send({"type": "stock", "prototype": "CopperOre", "count": 200, "place": store})
	world.spawn("CargoExtractor", Vector2i(2, 1), 0, "east")
	for x: int in range(3, 9):
		world.spawn("Duct", Vector2i(x, 1))
	world.spawn("CargoInserter", Vector2i(9, 1), 0, "west")
	last_bin = world.spawn("Bin", Vector2i(10, 1))


func fill_menu() -> void:
	var group := ButtonGroup.new()
	for entry: Dictionary in world.send({"type": "get_recipes"}).recipes:
		if entry.recipe not in RECIPES:
			continue
		var button := Button.new()
		button.text = entry.name
		button.icon = world.get_icon(entry.prototype)
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = entry.recipe == recipe
		button.pressed.connect(func() -> void: recipe = entry.recipe)
		$Menu.add_child(button)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed():
		return
	var tile := view.local_to_tile(view.get_local_mouse_position())
	if event is InputEventMouseButton and DECK.has_point(tile):
		if event.button_index == MOUSE_BUTTON_LEFT:
			approach(tile)
		elif event.button_index == MOUSE_BUTTON_RIGHT:
			tell(order(tile, recipe))
	elif event is InputEventKey:
		match event.keycode:
			KEY_Q:
				tell(world.act(player, {"type": "drop"}))
			KEY_F5:
				tell(world.save_game(), "Saved.")
			KEY_F9:
				tell(world.load_game(), "Loaded.")


func order(tile: Vector2i, what: String) -> bool:
	var ghost := world.place_ghost(player, what, tile)
	return ghost != 0 and world.assign(ghost, {"type": "build"}) >= 0


func approach(tile: Vector2i) -> void:
	var here := Vector2i(world.get_entity(player).position.round())
	var beside := tile + (here - tile).sign()
	errand = tile
	if beside == here:
		work()
	else:
		tell(world.walk(player, beside))


func work() -> void:
	var found := world.get_entities_on(errand)
	var target := found[0] if found else world.place_ghost(player, recipe, errand)
	errand = Vector2i.MAX
	if target == 0:
		tell(false)
	elif not world.act(player, {"type": "pick_up", "item": target}):
		var hints: Array = world.get_entity(target).hints
		tell(world.use_on(player, target), " ".join(hints))


func on_event(event: Dictionary) -> void:
	match event.type:
		"walk_ended":
			if event.entity == player and errand != Vector2i.MAX:
				work()
		"job_waiting":
			for job: Dictionary in world.send({"type": "get_jobs"}).jobs:
				if job.job == event.job and job.stall:
					tell(true, "Crew cannot %s: %s." % [job.description, job.stall])


func announce(call: Dictionary) -> void:
	tell(true, call.fields.text)


func tell(is_done: bool, news: String = "") -> void:
	var text := news if is_done else world.last_error
	$News.text = HELP if text.is_empty() else text + "\n" + HELP.get_slice("\n", 0)
