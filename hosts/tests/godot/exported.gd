extends SceneTree
## Runs the demo from its package, and sees that its own content came along.


func _initialize() -> void:
	var demo: Node = load("res://demo.tscn").instantiate()
	root.add_child(demo)
	await process_frame
	var world: HullwrightWorld = demo.world
	world.step(1500)
	var beacons: Array = world.send({"type": "get_entities", "prototype": "Beacon"}).entities
	var findings: Array = world.send({"type": "check"}).findings
	var carried: Array = world.get_entity(demo.last_bin).items
	var is_sound: bool = beacons.size() == 1 and findings.is_empty() and not carried.is_empty()
	print("passed" if is_sound else "failed: %s %s %s" % [beacons, findings, carried])
	quit()
