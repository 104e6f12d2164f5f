extends SceneTree
## Plays, saves, times and tests through the addon.

const SHRINE := """
- type: entity
  id: Shrine
  parent: BaseStructure
  name: %s
  components:
  - {type: Construction, graph: Shrine, node: cold}
- type: constructionGraph
  id: Shrine
  start: cold
  graph:
  - node: cold
    edges:
    - to: lit
      conditions:
      - !type:AtNight {hint: Wait for dusk.}
      steps:
      - {material: Steel}
      completed:
      - !type:Reward {count: 3}
  - node: lit
"""

var world := HullwrightWorld.new()
var failures: Array[String] = []
var is_night := false
var built := 0
var moves := 0
var changes := 0


func _initialize() -> void:
	world.speed = 0
	root.add_child(world)
	match Array(OS.get_cmdline_user_args()):
		["tour"]:
			world.send({"type": "play"})
			print(state())
		["save", var folder]:
			world.send({"type": "play"})
			world.save_folder = folder
			world.save_game()
		["open", var folder]:
			world.save_folder = folder
			world.load_game()
			world.step(100)
			print(state())
		["bench", var path]:
			bench(path, read_types)
		["bench", var path, "dictionaries"]:
			bench(path, read_dictionaries)
		_:
			await test()
	quit()


func state() -> String:
	return world.send({"type": "get_state"}).hash


func bench(path: String, read: Callable) -> void:
	var scenario := {"path": path, "contents": FileAccess.get_file_as_string(path)}
	world.send({"type": "play", "scenario": scenario})
	world.step(0)
	world.stepped.connect(read)
	var start := Time.get_ticks_msec()
	for _tick: int in 600:
		world.step()
	print(Time.get_ticks_msec() - start, " ", built, " ", moves, " ", state())


func read_types(step: HullwrightStep) -> void:
	var types := step.get_event_types()
	for index: int in types.size():
		if types[index] == "built" and step.get_event(index).recipe == "Wall":
			built += 1
	for type: String in step.get_change_types():
		changes += int(type == "spawned")
	read_moves(step)


func read_dictionaries(step: HullwrightStep) -> void:
	for index: int in step.get_event_types().size():
		built += int(step.get_event(index).type == "built")
	for index: int in step.get_change_types().size():
		changes += int(step.get_change(index).type == "spawned")
	read_moves(step)


func read_moves(step: HullwrightStep) -> void:
	for at: Vector2 in step.get_moved_positions():
		moves += int(at.x > -1)


func check(holds: bool, what: String) -> void:
	if not holds:
		failures.append(what)


func write_content(text: String) -> void:
	DirAccess.make_dir_recursive_absolute("res://content/Prototypes")
	FileAccess.open("res://content/Prototypes/shrine.yml", FileAccess.WRITE).store_string(text)


func test() -> void:
	write_content(SHRINE % "shrine")
	world.content = ["res://content"]
	world.register_condition("AtNight", func(_call: Dictionary) -> bool: return is_night)
	world.register_action("Reward", reward)
	world.register_goal("polish", polish, is_polished)
	world.lay_floor("Plating", Rect2i(0, 0, 8, 8))
	var shrine := world.spawn("Shrine", Vector2i(1, 2))
	test_scripts(shrine)
	await test_scenes()
	# These print errors, as they should.
	Engine.print_error_messages = false
	test_slips()
	await test_edits(shrine)
	print("passed" if failures.is_empty() else str(failures))


func reward(call: Dictionary) -> Array:
	var at: Vector2 = world.get_entity(call.entity).position
	return [{"type": "spawn", "prototype": "Coal", "count": call.fields.count, "place": at}]


func polish(call: Dictionary) -> Array:
	var shine := {"type": "set_appearance", "entity": call.entity, "key": "shiny", "value": true}
	return [
		{"type": "fetch", "item": "Coal"},
		{"type": "approach", "target": call.entity},
		{"type": "labour", "seconds": 1},
		{"type": "consume", "item": "Coal"},
		{"type": "apply", "command": shine},
	]


func is_polished(call: Dictionary) -> bool:
	return world.get_entity(call.entity).view.appearance.has("shiny")


func test_scripts(shrine: int) -> void:
	var player := world.spawn_actor(Vector2i(1, 1))
	world.give(player, "SteelSheet", 5)
	check(not world.use_on(player, shrine) and world.last_error != "", "a condition refuses")
	is_night = true
	var heard: Array[String] = []
	world.happened.connect(func(event: Dictionary) -> void: heard.append(event["type"]))
	world.node_changed.connect(func(event: Dictionary) -> void: heard.append(event.node))
	check(world.use_on(player, shrine), "a condition allows")
	world.step(5)
	check("step_completed" in heard and "lit" in heard, "signals bring events")
	var coal := world.get_entity(world.get_entities_on(Vector2i(1, 2))[-1])
	check(coal.view.count == 3 and coal.position == Vector2(1, 2), "an action spawns")

	world.spawn_actor(Vector2i(6, 6), "Deckhand")
	check(world.assign_script(shrine, "polish") >= 0, "a goal is posted")
	world.step(200)
	check(is_polished({"entity": shrine}), "a leaf does its chores")
	check(world.send({"type": "get_jobs"}).jobs.is_empty(), "the job ends")

	var before := state()
	check(world.save_game(3) and FileAccess.file_exists("user://saves/slot-3.redb"), "saves")
	world.step(7)
	check(world.load_game(3) and state() == before, "a save opens")


func scene_of(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func test_scenes() -> void:
	var flat := HullwrightView2D.new()
	var solid := HullwrightView3D.new()
	flat.scenes = {"Wall": scene_of(Marker2D.new())}
	solid.scenes = {"Wall": scene_of(Marker3D.new())}
	for view: Node in [flat, solid]:
		view.world = world
		root.add_child(view)
	var wall := world.spawn("Wall", Vector2i(4, 3))
	var wrench := world.spawn("Wrench", Vector2i(5, 3))
	await create_timer(0.2).timeout
	check(flat.get_entity_node(wall).position == Vector2(144, 112), "a scene in 2D")
	check(solid.get_entity_node(wall).position == Vector3(4, 0, 3), "a scene in 3D")
	check(solid.get_entity_node(wrench) is Sprite3D, "a sprite in 3D")
	var node := solid.get_entity_node(wall)
	world.send({"type": "delete", "entity": wall})
	await create_timer(0.2).timeout
	check(not is_instance_valid(node), "a scene goes with its entity")


func test_slips() -> void:
	check(world.spawn("Wal", Vector2i.ZERO) == 0, "an unknown id")
	var reply := world.send({"type": "delete", "entitty": 1})
	check("did you mean `entity`" in reply.failure.message, "an unknown field")
	var endless := {"type": "delete"}
	endless.entity = endless
	check(world.send(endless).type == "failed", "a dictionary in itself")
	endless.clear()
	check(not world.load_game(9), "an empty slot")


func test_edits(shrine: int) -> void:
	write_content(SHRINE % "altar")
	await world.content_loaded
	check(world.get_entity(shrine).name == "altar", "a saved file is loaded")
	write_content("- type: entity\n  id: [")
	var report: String = await world.content_rejected
	check("shrine.yml" in report, "a broken file is named")
	check(world.get_entity(shrine).name == "altar", "the last good content stays")
