//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    kinds(schema);
    classes(schema);
    components(schema);
    behaviours(schema);
}

fn kinds(schema: &mut Schema) {
    schema
        .declare_kind("material")
        .field("name", Type::Wording)
        .field("unit", Type::Wording)
        .field("stackEntity", Type::id("entity"))
        .field("icon", Type::Image)
        .fields("color price");
    schema
        .declare_kind("latheRecipe")
        .field("name", Type::Wording)
        .field("description", Type::Wording)
        .field("result", Type::id("entity"))
        .field("resultReagents", Type::amounts("reagent"))
        .field("icon", Type::Image)
        .field("materials", Type::amounts("material"))
        .fields("completetime applyMaterialDiscount categories category");
    schema.declare_kind("latheRecipePack").field("recipes", Type::id("latheRecipe"));
    schema
        .declare_kind("microwaveMealRecipe")
        .field("result", Type::id("entity"))
        .field("solids", Type::amounts("entity"))
        .field("stacks", Type::amounts("stack"))
        .field("reagents", Type::amounts("reagent"))
        .field("ingredients", Type::class("ingredients"))
        .fields("name time group secretRecipe priority");
    schema
        .declare_kind("foodRecipe")
        .field("result", Type::id("entity"))
        .field("ingredients", Type::class("ingredients"))
        .fields("name time group secretRecipe priority");
    schema
        .declare_kind("technology")
        .field("name", Type::Wording)
        .field("icon", Type::Image)
        .field("technologyPrerequisites", Type::id("technology"))
        .field("recipeUnlocks", Type::id("latheRecipe"))
        .fields("discipline tier hidden cost genericUnlocks");
}

fn classes(schema: &mut Schema) {
    schema
        .declare_class("ingredients")
        .field("solids", Type::amounts("entity"))
        .field("stacks", Type::amounts("stack"))
        .field("materials", Type::amounts("stack"))
        .field("reagents", Type::amounts("reagent"));
}

fn components(schema: &mut Schema) {
    schema
        .declare_component("PhysicalComposition")
        .field("materialComposition", Type::amounts("material"))
        .fields("chemicalComposition");
    schema
        .declare_component("Lathe")
        .field("staticPacks", Type::id("latheRecipePack"))
        .field("dynamicPacks", Type::id("latheRecipePack"))
        .field("staticRecipes", Type::id("latheRecipe"))
        .field("dynamicRecipes", Type::id("latheRecipe"))
        .field("idleState", Type::State)
        .field("runningState", Type::State)
        .field("unlitIdleState", Type::State)
        .field("unlitRunningState", Type::State)
        .fields("materialUseMultiplier timeMultiplier producingSound reagentOutputSlotId")
        .fields("defaultProductionAmount");
    schema.declare_component("FoodRecipeProvider").fields("providedRecipes");
    schema
        .declare_component("Microwave")
        .fields("cookTimeMultiplier baseHeatMultiplier objectHeatMultiplier failureResult")
        .fields("beginCookingSound foodDoneSound clickSound ItemBreakSound loopingSound onPort")
        .fields("currentCookTimerTime currentCookTimeEnd maxCookTime temperatureUpperThreshold")
        .fields("containerId capacity maxItemSize malfunctionInterval explosionChance")
        .fields("lightningChance canMicrowaveIdsSafely machinePartCookTimeMultiplier")
        .fields("cookTimeScalingConstant badRecipeEntityId startCookingSound itemBreakSound");
    schema
        .declare_component("PoweredLight")
        .fields("burnHandSound turnOnSound hasLampOnSpawn bulb on ignoreGhostsBoo")
        .fields("ghostBlinkingTime ghostBlinkingCooldown lastThunk lastGhostBlink onPort")
        .fields("offPort togglePort ejectBulbDelay unarmedHitShock unarmedHitStun isBlinking")
        .fields("damage");
    schema
        .declare_component("EncryptionKeyHolder")
        .fields("keysUnlocked keysExtractionMethod keySlots keyExtractionSound")
        .fields("keyInsertionSound examineWhileLocked");
    schema
        .declare_component("EmagLatheRecipes")
        .fields("emagDynamicPacks emagStaticPacks emagDynamicRecipes emagStaticRecipes");
    schema
        .declare_component("TechnologyDatabase")
        .fields("mainDiscipline currentTechnologyCards supportedDisciplines")
        .fields("unlockedTechnologies unlockedRecipes softCapMultiplier");
    schema
        .declare_component("MaterialStorage")
        .field("whitelist", Type::class("whitelist"))
        .fields("storage insertOnInteract storageLimit dropOnDeconstruct materialWhiteList")
        .fields("ignoreColor insertingSound insertionTime canEjectStoredMaterials");
}

fn behaviours(schema: &mut Schema) {
    schema
        .declare_tagged("action", "BuildMech")
        .field("mechPrototype", Type::id("entity"))
        .fields("container");
    schema
        .declare_tagged("action", "SpawnEntity")
        .field("entity", Type::id("entity"))
        .fields("number probability conditions predicted");
    schema.declare_tagged("action", "EffectGraphAction").field("effects", Type::class("action"));
    schema.declare_tagged("condition", "ToiletLidClosed");
    schema
        .declare_tagged("condition", "AmeShieldIntegrity")
        .fields("integrityThreshold checkAbove");
}
