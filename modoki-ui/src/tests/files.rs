//! Files leave defaults out and spell choices by name, so a change here changes every scene.

use modoki_ecs::{FieldType, FieldValue, Value};

use super::*;

fn defaults(component: &str) -> String {
    let fields = Screen::new().world().registry().find(component).unwrap().create().read_all();
    Value::from(fields).to_string().replace('"', "")
}

fn choices<T: FieldValue>() -> String {
    let FieldType::Choice(names) = T::field_type() else { panic!("not a choice") };
    names.join(" ")
}

#[test]
fn the_names_and_defaults_of_fields_are_fixed() {
    assert_eq!(
        defaults("UIElement"),
        "{width:0,widthUnit:%,height:0,heightUnit:%,minWidth:0,minWidthUnit:px,maxWidth:0,\
         maxWidthUnit:px,minHeight:0,minHeightUnit:px,maxHeight:0,maxHeightUnit:px,\
         paddingTop:0,paddingTopUnit:%,paddingRight:0,paddingRightUnit:%,paddingBottom:0,\
         paddingBottomUnit:%,paddingLeft:0,paddingLeftUnit:%,marginTop:0,marginTopUnit:%,\
         marginRight:0,marginRightUnit:%,marginBottom:0,marginBottomUnit:%,marginLeft:0,\
         marginLeftUnit:%,gap:0,gapUnit:px,flexDirection:column,flexWrap:nowrap,\
         justifyContent:flex-start,alignItems:stretch,alignSelf:auto,flexGrow:0,flexShrink:1,\
         zIndex:0,overflow:visible,isVisible:true,backgroundColor:0,backgroundOpacity:0,\
         borderRadius:0,borderWidth:0,borderColor:3355443,borderOpacity:1,opacity:1,\
         text:,fontFamily:,fontSize:16,fontSizeUnit:px,fontWeight:normal,fontStyle:normal,\
         textColor:16777215,textOpacity:1,textAlign:left,lineHeight:0,letterSpacing:0,\
         letterSpacingUnit:px,textOverflow:clip,maxLines:0,textShadowColor:0,textShadowOpacity:1,\
         textShadowOffsetX:0,textShadowOffsetY:0,textShadowBlur:0,textStrokeColor:0,\
         textStrokeOpacity:1,textStrokeWidth:0,imageSrc:,imageMode:cover,elementType:div,\
         placeholder:,maxLength:0,rangeMin:0,rangeMax:100,rangeStep:1,rangeValue:null,\
         isDisabled:false,swallowClicks:false,pointerFeedback:true,hoverColor:-1,pressedColor:-1}"
    );
    assert_eq!(
        defaults("UIAnchor"),
        "{anchor:stretch,top:0,topUnit:px,left:0,leftUnit:px,right:0,rightUnit:px,\
         bottom:0,bottomUnit:px,pivotX:0,pivotY:0,safeArea:true}"
    );
    assert_eq!(
        defaults("UIBinding"),
        "{textBinding:,inputBinding:,enabledBinding:,visibleBinding:,visibleOp:,visibleValue:,\
         highlightBinding:,highlightTarget:,highlightComponent:,highlightProperty:,\
         highlightValue:,highlightColor:-1,highlightTextColor:-1}"
    );
    assert_eq!(
        defaults("UIFocusable"),
        "{focusable:true,focusOrder:0,navUp:,navDown:,navLeft:,navRight:,focusScope:,autoFocus:false,\
         ringColor:4891647}"
    );
    assert_eq!(
        Reaction::default().to_value().to_string().replace('"', ""),
        "{event:click,kind:call,target:,component:,property:,value:null,action:,params:{}}"
    );
    assert_eq!(defaults("UIAction"), "{bindings:[]}");
    assert_eq!(defaults("UIList"), "{items:,prefab:}");
    assert_eq!(defaults("UITouchButton"), "{button:,axis:,value:1}");
    assert_eq!(defaults("UITouchStick"), "{xAxis:moveX,yAxis:moveY,deadZone:0.1}");
    assert_eq!(defaults("RenderableUI"), "{}");
}

#[test]
fn the_names_of_units_and_anchors_are_fixed() {
    assert_eq!(choices::<Unit>(), "px % vw vh vmin vmax");
    assert_eq!(
        choices::<Anchor>(),
        "center top bottom left right top-left top-right bottom-left bottom-right \
         top-stretch h-stretch bottom-stretch left-stretch v-stretch right-stretch stretch"
    );
}
