//! A menu with a search field: for assets, entities and components.

use egui::{
    Key, Modifiers, Popup, PopupCloseBehavior, Response, Role, ScrollArea, Sense, TextEdit, Ui,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::gui::strips::{cut_left, paint_icon, paint_line};
use crate::gui::theme::{self, ROW};

/// A search offers no more than this.
pub(super) const MOST_OFFERS: usize = 500;
const ROWS_IN_VIEW: f32 = 12.0;

/// What the one picker that is open keeps.
#[derive(Default)]
pub(super) struct Picker {
    query: String,
    /// `None` until they have been looked for.
    offers: Option<Vec<Offer>>,
    /// The one that Enter takes.
    lit: usize,
}

pub(super) struct Offer {
    /// What choosing it gives. A heading has none.
    pub(super) value: Option<String>,
    pub(super) icon: Icon,
    pub(super) label: String,
    /// Shown faintly after the label.
    pub(super) detail: String,
    pub(super) tooltip: &'static str,
}

impl Offer {
    pub(super) fn new(value: impl ToString, icon: Icon, label: impl ToString) -> Self {
        Self { value: Some(value.to_string()), icon, ..Self::heading(label) }
    }

    pub(super) fn heading(label: impl ToString) -> Self {
        Self {
            value: None,
            icon: Icon::Dot,
            label: label.to_string(),
            detail: String::new(),
            tooltip: "",
        }
    }
}

/// Whether each word of `query` is in `text`, in any case.
pub(super) fn is_match(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
}

impl Picker {
    /// Opens under `button` when that is clicked. `find` is asked whenever the query changes.
    pub(super) fn show(
        &mut self,
        button: &Response,
        find: impl FnOnce(&str) -> Vec<Offer>,
    ) -> Option<String> {
        if button.clicked() {
            *self = Self::default();
        }
        let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            ui.set_width((button.rect.width() - 12.0).max(260.0));
            let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            // The key that has pressed the button must not choose too.
            let is_entered = take(Key::Enter) && !button.clicked();
            let (goes_up, goes_down) = (take(Key::ArrowUp), take(Key::ArrowDown));
            let field = TextEdit::singleline(&mut self.query)
                .hint_text("Search")
                .margin(egui::Margin::symmetric(6, 3))
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Search the choices");
            if !field.has_focus() {
                field.request_focus();
            }
            let is_fresh = field.changed() || self.offers.is_none();
            if is_fresh {
                self.offers = Some(find(self.query.trim()));
            }
            let offers = self.offers.as_deref().unwrap_or_default();
            let is_choice = |at: &usize| offers[*at].value.is_some();
            let next = match () {
                () if is_fresh => Some((0..offers.len()).find(is_choice).unwrap_or(0)),
                () if goes_up => (0..self.lit).rfind(is_choice),
                () if goes_down => (self.lit + 1..offers.len()).find(is_choice),
                () => None,
            };
            self.lit = next.unwrap_or(self.lit);
            ui.add_space(4.0);
            let clicked = list(ui, offers, self.lit, next.is_some());
            let chosen = offers.get(clicked.or(is_entered.then_some(self.lit))?)?.value.clone();
            chosen.inspect(|_| ui.close())
        });
        shown?.inner
    }
}

/// Gives the one that was clicked.
fn list(ui: &mut Ui, offers: &[Offer], lit: usize, follows_lit: bool) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ROW * ROWS_IN_VIEW;
    let mut area =
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
    if follows_lit {
        area = area.vertical_scroll_offset((lit as f32 - ROWS_IN_VIEW / 2.0).max(0.0) * ROW);
    }
    let mut clicked = None;
    area.show_rows(ui, ROW, offers.len().max(1), |ui, rows| {
        let nothing = Offer::heading("Nothing matches.");
        for at in rows {
            let offer = offers.get(at).unwrap_or(&nothing);
            let (id, mut rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
            if offer.value.is_none() {
                paint_line(ui, rect, &offer.label, theme::FAINT);
                continue;
            }
            let response = ui.interact(rect, id, Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::ListBoxOption, true, &offer.label));
            if at == lit || response.hovered() {
                ui.painter().rect_filled(
                    rect,
                    3.0,
                    if at == lit { theme::SELECTED } else { theme::LINE },
                );
            }
            paint_icon(ui, cut_left(&mut rect, 26.0), offer.icon, theme::FAINT);
            let width = paint_line(ui, rect, &offer.label, theme::TEXT).size().x;
            cut_left(&mut rect, width + 8.0);
            if rect.width() > 30.0 {
                paint_line(ui, rect, &offer.detail, theme::FAINT);
            }
            clicked = clicked.or(response.clicked().then_some(at));
            if !offer.tooltip.is_empty() {
                response.on_hover_text(offer.tooltip);
            }
        }
    });
    clicked
}
