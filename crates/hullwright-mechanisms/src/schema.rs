//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Aspect, Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    kinds(schema);
    components(schema);
    classes(schema);
    behaviours(schema);
    damage(schema);
}

fn kinds(schema: &mut Schema) {
    schema.declare_kind("wireLayout").fields("wires dummyWires");
    schema.declare_kind("attachment").fields("hidden shunned examine");
}

fn components(schema: &mut Schema) {
    schema.declare_component("Tag").field("tags", Type::id("Tag"));
    schema
        .declare_component("Stack")
        .field("stackType", Type::id("stack"))
        .field("layerStates", Type::State)
        .fields("count maxCountOverride unlimited lingering baseLayer composite layerFunction")
        .fields("throwIndividually max halfOnAltInteract animatePickup");
    schema.declare_component("Tool").fields("speed qualities speedModifier useSound");
    schema.declare_component("Transform").fields("anchored noRot pos rot parent gridTraversal");
    schema
        .declare_component("Anchorable")
        .field("tool", Type::id("tool"))
        .fields("flags snap delay");
    schema
        .declare_component("MachineBoard")
        .field("materialRequirements", Type::amounts("stack"))
        .field("prototype", Type::id("entity"))
        .field("stackRequirements", Type::amounts("stack"))
        .field("tagRequirements", Type::each("part"))
        .field("componentRequirements", Type::each("part"))
        .fields("requirements");
    schema.declare_component("ComputerBoard").field("prototype", Type::id("entity"));
    schema.declare_component("ElectronicsBoard").field("prototype", Type::id("entity"));
    schema.declare_component("Machine").field("board", Type::id("entity"));
    schema.declare_component("Computer").field("board", Type::id("entity"));
    schema
        .declare_component("ContainerFill")
        .field("containers", Type::map(Type::Any, Type::id("entity")))
        .fields("ignoreConstructionSpawn");
    schema
        .declare_component("Repairable")
        .field("qualityNeeded", Type::id("tool"))
        .field("damage", Type::class("damage"))
        .fields("doAfterDelay fuelCost damageValue selfRepairPenalty allowSelfRepair")
        .fields("autoDoAfter");
    schema
        .declare_component("Item")
        .field("inhandVisuals", Type::each("layer"))
        .field("sprite", Type::Rsi)
        .field("storedSprite", Type::Image)
        .fields("size heldPrefix shape storedRotation storedOffset");
    schema
        .declare_component("WiresPanel")
        .fields("open screwdriverOpenSound screwdriverCloseSound openDelay openingTool")
        .fields("examineTextClosed examineTextOpen");
    schema.declare_component("Wires").fields("boardName layoutId alwaysRandomize pulseSound");
    schema.declare_component("WiresPanelSecurity").fields("examine wiresAccessible securityLevel");
    schema.declare_component("RefillableSolution").fields("solution maxRefill refillTime");
    schema.declare_component("DrainableSolution").fields("solution drainTime");
    schema
        .declare_component("ItemSlots")
        .field("slots", Type::each("slot"))
        .fields("smartEquipSelfIfEmpty");
    schema
        .declare_component("ItemCabinet")
        .fields("slot doorSound cabinetSlot opened openState closedState");
    schema
        .declare_component("Storage")
        .field("whitelist", Type::class("whitelist"))
        .field("blacklist", Type::class("whitelist"))
        .fields("storedItems savedLocations grid maxItemSize quickInsert openUiCooldown")
        .fields("clickInsert openOnActivate areaInsert areaInsertRadius storageInsertSound")
        .fields("storageRemoveSound storageOpenSound storageCloseSound")
        .fields("defaultStorageOrientation hideStackVisualsWhenClosed silentStorageUserTag")
        .fields("showVerb smartEquipSelfIfEmpty");
    schema.declare_component("EmptyOnMachineDeconstruct").fields("containers");
    schema.declare_component("PlaceableSurface").fields("isPlaceable placeCentered positionOffset");
    schema
        .declare_component("EntityStorage")
        .fields("maxSize internalOpenAttemptDelay nextInternalOpenAttempt masksToRemove")
        .fields("removedMasks capacity isCollidableWhenOpen openOnMove enteringOffset")
        .fields("enteringOffsetCollisionFlags enteringRange showContents occludesLight")
        .fields("deleteContentsOnDestruction airtight open closeSound openSound whitelist")
        .fields("blacklist air");
    schema
        .declare_component("Openable")
        .fields("opened openableByHand openOnActivate examineText closedPopup openVerbText")
        .fields("closeVerbText sound closeable closeSound");
    schema
        .declare_component("Weldable")
        .fields("weldingQuality time fuel weldedExamineMessage isWelded");
    schema
        .declare_component("Lock")
        .fields("locked showLockVerbs showExamine lockOnClick unlockOnClick lockInHand")
        .fields("unlockInHand useAccess checkedLocks checkForAnyReaders unlockingSound")
        .fields("lockingSound breakOnAccessBreaker lockTime unlockTime allowRepeatedLocking")
        .fields("breakOnEmag");
    schema
        .declare_component("Door")
        .fields("state closeTimeOne closeTimeTwo openTimeOne openTimeTwo denyDuration")
        .fields("emagDuration partial openSound closeSound denySound sparkSound doorStunTime")
        .fields("crushDamage canCrush performCollisionCheck currentlyCrushing openSpriteState")
        .fields("closedSpriteState openingSpriteState closingSpriteState emaggingSpriteState")
        .fields("openingAnimationTime closingAnimationTime emaggingAnimationTime")
        .fields("secondsUntilStateChange canPry pryingQuality pryTime changeAirtight occludes")
        .fields("bumpOpen clickOpen openDrawDepth closedDrawDepth");
    schema
        .declare_component("DoorBolt")
        .fields("boltUpSound boltDownSound boltsDown boltLightsEnabled boltWireCut powered");
    schema
        .declare_component("DoorSignalControl")
        .fields("openPort closePort togglePort boltPort onOpenPort");
    schema.declare_component("PartAssembly").fields("parts currentAssembly containerId");
    schema
        .declare_component("Welder")
        .fields("fuelSolution enabled nextUpdate welderUpdateTimer fuelSolutionName fuelReagent")
        .fields("fuelConsumption fuelLitCost welderRefill tankSafe welderTimer");
    schema.declare_component("MultipleTool").fields("entries statusShowBehavior");
    schema.declare_component("Fixtures").field("fixtures", Type::each("fixture"));
    schema.declare_component("Occluder").fields("enabled boundingBox polygon");
    schema
        .declare_component("Temperature")
        .fields("temperature currentTemperature specificHeat atmosTemperatureTransferEfficiency")
        .fields("heatDamageThreshold coldDamageThreshold parentHeatDamageThreshold")
        .fields("parentColdDamageThreshold coldDamage heatDamage damageCap takingDamage")
        .fields("hotAlert coldAlert heatCapacity thermalConductivity");
    schema
        .declare_component("InternalTemperature")
        .fields("temperature conductivity thickness area heatCapacity");
    schema
        .declare_component("SolutionContainerManager")
        .field("solutions", Type::each("solution"))
        .fields("containers");
    schema.declare_component("Solution").field("solution", Type::class("solution")).fields("id");
    schema.declare_component("ContainerContainer").fields("containers");
    schema
        .declare_component("Physics")
        .fields("ignorePaused bodyType sleepingAllowed sleepTime canCollide fixedRotation force")
        .fields("torque linearDamping angularDamping bodyStatus ignoreGravity");
    schema
        .declare_component("SolutionManager")
        .field("solutions", Type::id("entity"))
        .fields("container");
    schema.declare_component("MachinePart").fields("part rating");
    schema
        .declare_component("Clothing")
        .field("sprite", Type::Rsi)
        .field("clothingVisuals", Type::each("layer"))
        .others(Type::Any);
    schema.declare_component("Unremoveable").others(Type::Any);
    schema.declare_component("LockedWiresPanel").others(Type::Any);
    schema.declare_component("LockedAnchorable").others(Type::Any);
    schema.declare_component("SubFloorHide").others(Type::Any);
    schema.declare_component("Strap").others(Type::Any);
    schema.declare_component("MachineFrame").others(Type::Any);
    schema.declare_component("Airlock").others(Type::Any);
    schema.declare_component("ApcPowerReceiver").others(Type::Any);
    schema.declare_component("WallMount").others(Type::Any);
}

fn classes(schema: &mut Schema) {
    schema
        .declare_class("part")
        .field("DefaultPrototype", Type::id("entity"))
        .field("ExamineName", Type::Wording)
        .field("defaultPrototype", Type::id("entity"))
        .field("examineName", Type::Wording)
        .fields("Amount amount");
    schema
        .declare_class("slot")
        .field("whitelist", Type::class("whitelist"))
        .field("blacklist", Type::class("whitelist"))
        .fields("insertSound ejectSound name startingItem locked disableEject insertOnInteract")
        .fields("ejectOnInteract ejectOnUse insertVerbText ejectVerbText ejectOnDeconstruct")
        .fields("ejectOnBreak whitelistFailPopup lockedFailPopup insertSuccessPopup swap")
        .fields("priority occludesLight");
    schema.declare_class("fixture").fields("shape friction restitution hard density layer mask id");
    schema
        .declare_class("solution")
        .field("reagents", Type::class("portion"))
        .fields("maxVol canReact canMix temperature name");
    schema.declare_class("portion").fields("ReagentId Quantity data");
}

fn behaviours(schema: &mut Schema) {
    schema
        .declare_tagged("action", "SpawnPrototype")
        .field("prototype", Type::id("entity"))
        .fields("amount");
    schema
        .declare_tagged("action", "GivePrototype")
        .field("prototype", Type::id("entity"))
        .fields("amount");
    schema
        .declare_tagged("action", "SpawnPrototypeAtContainer")
        .field("prototype", Type::id("entity"))
        .fields("amount container");
    schema.declare_tagged("action", "DeleteEntity");
    schema.declare_tagged("action", "DestroyEntity");
    schema.declare_tagged("action", "SetStackCount").fields("amount");
    schema.declare_tagged("action", "BuildComputer").fields("container");
    schema.declare_tagged("action", "BuildMachine");
    schema.declare_tagged("action", "EmptyAllContainers").fields("pickup emptyAtUser");
    schema.declare_tagged("action", "EmptyContainer").fields("container pickup emptyAtUser");
    schema.declare_tagged("action", "DeleteEntitiesInContainer").fields("container");
    schema.declare_tagged("action", "MoveContainer").fields("from to");
    schema.declare_tagged("action", "AddContainer").fields("container");
    schema.declare_tagged("action", "MachineFrameRegenerateProgress");
    schema.declare_tagged("action", "SetAnchor").fields("value");
    schema.declare_tagged("action", "SnapToGrid").fields("offset southRotation");
    schema
        .declare_tagged("action", "SetWiresPanelSecurity")
        .field("examine", Type::Wording)
        .fields("wiresAccessible");
    schema.declare_tagged("action", "DamageEntity").field("damage", Type::class("damage"));
    schema.declare_tagged("action", "AttemptElectrocute");
    schema.declare_tagged("action", "RaiseEvent").fields("event directed broadcast");
    schema
        .declare_tagged("action", "ConditionalAction")
        .field("condition", Type::class("condition"))
        .field("action", Type::class("action"))
        .field("else", Type::class("action"))
        .fields("passUser");
    schema.declare_tagged("action", "VisualizerDataInt").fields("key data");
    schema.declare_tagged("action", "AppearanceChange").fields("key data");
    schema.declare_tagged("action", "SpriteStateChange").fields("layer state");
    schema.declare_tagged("action", "SpriteChange").field("specifier", Type::Image).fields("layer");
    schema
        .declare_tagged("action", "PlaySound")
        .fields("sound soundCollection variation audioParams");
    schema.declare_tagged("action", "PopupEveryone").field("text", Type::Wording);
    schema.declare_tagged("action", "PopupUser").field("text", Type::Wording).fields("cursor");
    schema.declare_tagged("action", "AdminLog").fields("message impact logType");
    schema.declare_tagged("action", "PlaySoundBehavior").fields("sound");
    schema.declare_tagged("action", "PlaySoundCollectionBehavior").fields("soundCollection");
    schema.declare_tagged("action", "ChangeConstructionNodeBehavior").field("node", Type::Node);
    schema.declare_tagged("action", "DoActsBehavior").fields("acts");
    schema
        .declare_tagged("action", "SpawnEntitiesBehavior")
        .field("spawn", Type::amounts("entity"))
        .fields("offset transferForensics spawnInContainer spawnAfter");
    schema.declare_tagged("action", "EmptyAllContainersBehaviour");
    schema.declare_tagged("action", "EmptyContainersBehaviour").fields("containers");
    schema.declare_tagged("condition", "EntityAnchored").fields("anchored");
    schema.declare_tagged("condition", "WirePanel").fields("open ifMissing");
    schema.declare_tagged("condition", "DoorBolted").fields("value");
    schema.declare_tagged("condition", "AirlockBolted").fields("value");
    schema.declare_tagged("condition", "DoorWelded").fields("welded");
    schema.declare_tagged("condition", "StorageWelded").fields("welded");
    schema.declare_tagged("condition", "Locked").fields("locked");
    schema.declare_tagged("condition", "AllWiresCut").fields("value");
    schema.declare_tagged("condition", "HasTag").field("tag", Type::id("Tag"));
    schema
        .declare_tagged("condition", "ComponentInTile")
        .field("guideText", Type::Wording)
        .field("guideIcon", Type::Image)
        .fields("component hasEntity");
    schema
        .declare_tagged("condition", "ContainerEmpty")
        .field("examineText", Type::Wording)
        .field("guideText", Type::Wording)
        .field("guideStep", Type::Wording)
        .field("guideIcon", Type::Image)
        .fields("ifMissing container");
    schema
        .declare_tagged("condition", "ContainerNotEmpty")
        .field("examineText", Type::Wording)
        .field("guideText", Type::Wording)
        .field("guideStep", Type::Wording)
        .field("guideIcon", Type::Image)
        .fields("ifMissing container");
    schema
        .declare_tagged("condition", "MachineFrameComplete")
        .field("guideIconBoard", Type::Image)
        .field("guideIconParts", Type::Image);
    schema.declare_tagged("condition", "SolutionEmpty").fields("solution");
    schema.declare_tagged("condition", "MinSolution").fields("solution reagent quantity");
    schema
        .declare_tagged("condition", "AllConditions")
        .field("conditions", Type::class("condition"));
    schema
        .declare_tagged("condition", "AnyConditions")
        .field("conditions", Type::class("condition"));
}

fn damage(schema: &mut Schema) {
    schema
        .declare_kind("damageContainer")
        .aspect(Aspect::Damage)
        .fields("supportedGroups supportedTypes supportedClasses");
    schema.declare_kind("damageGroup").aspect(Aspect::Damage).fields("name damageTypes");
    schema
        .declare_kind("damageModifierSet")
        .aspect(Aspect::Damage)
        .fields("coefficients flatReductions");
    schema
        .declare_component("Destructible")
        .aspect(Aspect::Damage)
        .field("thresholds", Type::class("threshold"))
        .fields("isBroken generateOverkillThreshold");
    schema
        .declare_class("threshold")
        .aspect(Aspect::Damage)
        .field("trigger", Type::class("trigger"))
        .field("behaviors", Type::class("action"))
        .fields("triggersOnce triggered");
    schema
        .declare_component("Damageable")
        .aspect(Aspect::Damage)
        .fields("damageContainer damageModifierSet damage radiationDamageTypes painDamageGroups")
        .fields("healthIcons rottingIcon healthBarThreshold damageModifierSets immune");
    schema
        .declare_component("Injurable")
        .aspect(Aspect::Damage)
        .fields("damageContainer painDamageGroups healthIcons rottingIcon healthBarThreshold");
    schema.declare_tagged("trigger", "DamageTrigger").aspect(Aspect::Damage).fields("damage");
    schema
        .declare_tagged("trigger", "DamageTypeTrigger")
        .aspect(Aspect::Damage)
        .fields("damageType type damage");
    schema
        .declare_tagged("trigger", "DamageGroupTrigger")
        .aspect(Aspect::Damage)
        .fields("damageGroup damage");
    schema
        .declare_tagged("trigger", "AndTrigger")
        .aspect(Aspect::Damage)
        .field("triggers", Type::class("trigger"));
    schema
        .declare_tagged("trigger", "OrTrigger")
        .aspect(Aspect::Damage)
        .field("triggers", Type::class("trigger"));
}
