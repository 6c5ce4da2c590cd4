"""Turns a key, click or paste into a call on a screen, and tells the input guard if it did nothing."""

from textual import events

from gintui.engine.errors import N_, GinError
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, action_for, key_label
from gintui.ui.input.layouts import latin_key
from gintui.ui.terminal.decoder import PasteStalled
from gintui.ui.toolkit.button_bar import LeftOut
from gintui.ui.toolkit.frame import is_too_small
from gintui.ui.toolkit.screen import BaseScreen

_LEFT_BUTTON = 1


async def dispatch(screen: BaseScreen, event: events.InputEvent | events.Paste, time: float) -> None:
    acted, guard = False, screen.app.guard
    try:
        if isinstance(event, events.Key):
            acted = await _key(screen, event, time)
        elif isinstance(event, events.MouseEvent):
            acted = await _mouse(screen, event, time)
        else:
            acted = await _paste_or_unreadable(screen, event, time)
    finally:
        if not acted:
            guard.drop()


async def _key(screen: BaseScreen, event: events.Key, time: float) -> bool:
    look, is_visible = screen.app.look, not is_too_small(screen.app.size)
    text = event.character if event.character and event.is_printable and "ctrl+" not in event.key else ""
    # By its character, in either case, so that Caps Lock changes nothing.
    key = text.strip().lower() or ("space" if text else event.key)
    name = Strong(key_label(key, look.ascii_only))
    screen.app.guard.begin(time, (name,), is_enter=key == "enter")
    # Nothing can be played on a screen that is not visible, but quitting always works.
    usable = (
        *((*screen.usable_controls(), controls.BACK, controls.HELP) if is_visible else ()),
        *controls.EVERYWHERE,
    )
    if is_visible:
        screen.input_began()
        if await screen.typed(event.key, text):
            return True
    keys = look.settings.keys
    if action := action_for(key, usable, keys) or action_for(latin_key(key), usable, keys):
        await screen.perform(action)
        return True
    if not latin_key(key).isascii():
        raise GinError(N_("{key} is not a key here: switch the keyboard to Latin letters"), key=name)
    if is_visible and (screen.reports_unbound_keys or not key.isascii()):
        help_key = Strong(look.key_of(controls.HELP.bindings[0]))
        raise GinError(N_("{key} does nothing here. {help} lists the keys"), key=name, help=help_key)
    return False


async def _mouse(screen: BaseScreen, event: events.MouseEvent, time: float) -> bool:
    app, point = screen.app, event.screen_offset
    if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
        app.pointer.press(point, time, app.size)
    elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown) and not is_too_small(app.size):
        screen.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
    if not isinstance(event, events.MouseUp):
        return True
    app.guard.begin(time, (_("The click"),))
    if event.button != _LEFT_BUTTON or not (gesture := app.pointer.release(point, time, app.size)):
        return False
    screen.input_began()
    source, target = gesture
    if source != target:
        screen.dragged(source, target)
    elif isinstance(target, Action):
        app.guard.begin(time, (_("The click"),), is_enter=target == controls.ENTER)
        await screen.perform(target)
    elif isinstance(target, LeftOut):
        # Imported late, as the first frame needs no dialog.
        from gintui.ui.toolkit.more_menu import show_more_menu

        show_more_menu(screen, target.controls)
    elif target is not None:
        await screen.clicked(target)
    return source is not None


async def _paste_or_unreadable(
    screen: BaseScreen, event: events.InputEvent | events.Paste, time: float
) -> bool:
    is_paste = isinstance(event, events.Paste | PasteStalled)
    screen.app.guard.begin(time, (_("The paste") if is_paste else _("A key"),))
    if is_too_small(screen.app.size):
        return False
    screen.input_began()
    if isinstance(event, PasteStalled):
        raise GinError(N_("A paste is still arriving. {key} stops waiting for it"), key=Strong("Esc"))
    if isinstance(event, events.Paste) and await screen.typed("", event.text):
        return True
    if screen.PLAYS_MOVES:
        raise GinError(N_("Pasted text is ignored here") if is_paste else N_("That key is not known"))
    return False
