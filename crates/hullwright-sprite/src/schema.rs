//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Aspect, Schema, Type};

/// Adds the types that this crate reads to a schema.
pub fn describe(schema: &mut Schema) {
    schema
        .declare_component("Sprite")
        .aspect(Aspect::Looks)
        .field("sprite", Type::Rsi)
        .field("state", Type::State)
        .field("texture", Type::Texture)
        .field("layers", Type::class("layer"))
        .fields("region frames delay directions drawdepth color scale offset rotation visible")
        .fields("noRot snapCardinals postShaders overrideDir enableOverrideDir")
        .fields("overrideContainerOcclusion granularLayersRendering loop renderOrder postShader")
        .fields("getScreenTexture raiseShaderEvent directional");
    schema
        .declare_component("Icon")
        .aspect(Aspect::Looks)
        .field("sprite", Type::Rsi)
        .field("state", Type::State)
        .field("texture", Type::Texture);
    schema
        .declare_component("GenericVisualizer")
        .aspect(Aspect::Looks)
        .field("visuals", Type::each("branches"));
    schema
        .declare_component("IconSmooth")
        .aspect(Aspect::Looks)
        .fields("key base mode enabled additionalKeys index shader states");
    schema
        .declare_component("CargoLinkVisuals")
        .aspect(Aspect::Looks)
        .field("sprite", Type::Rsi)
        .field("state", Type::State)
        .field("up", Type::State)
        .field("down", Type::State);
    schema.declare_component("Appearance").aspect(Aspect::Looks).others(Type::Any);
    schema.declare_component("ItemDisplay").aspect(Aspect::Looks).others(Type::Any);
    schema.declare_component("AnimationVisualizer").aspect(Aspect::Looks).others(Type::Any);
    schema
        .declare_class("layer")
        .aspect(Aspect::Looks)
        .field("sprite", Type::Rsi)
        .field("state", Type::State)
        .field("texture", Type::Texture)
        .field("shader", Type::id("shader"))
        .fields("region frames delay directions map color scale offset rotation visible")
        .fields("renderingStrategy autoAnimated loop cycle copyToShaderParameters");
    schema.declare_class("branches").aspect(Aspect::Looks).others(Type::each("layer"));
    schema
        .declare_class("image")
        .field("sprite", Type::Rsi)
        .field("state", Type::State)
        .field("entity", Type::id("entity"))
        .others(Type::Any);
}
