import * as Dropdown from "@radix-ui/react-dropdown-menu";
import * as Menubar from "@radix-ui/react-menubar";
import { useState, type ReactNode } from "react";
import { act } from "../core/connection.ts";
import type { NodeOf } from "../protocol.ts";
import { Icon } from "./drawings.tsx";

type Menu = NodeOf<"menu">;
type Parts = typeof Dropdown | typeof Menubar;

/** With `enter`, a submenu takes the place of its menu, since a phone has no room beside it. */
function Items({
    parts,
    menu,
    enter,
}: {
    parts: Parts;
    menu: Menu;
    enter?: (index: number) => void;
}): ReactNode {
    const { Item, CheckboxItem, Separator, Sub, SubTrigger, SubContent, Portal } =
        parts as typeof Dropdown;
    return menu.items.map((item, index) => {
        if (!item) return <Separator key={index} />;
        const isOn = item.type === "button" ? item.on : undefined;
        const content = (
            <>
                <span className="mark">
                    <Icon name={isOn === undefined ? item.icon : isOn ? "check" : ""} />
                </span>
                <span>{item.label}</span>
                {item.type === "menu" ? <Icon name="right" /> : <kbd aria-hidden>{item.keys}</kbd>}
            </>
        );
        const { disabled } = item;
        if (item.type === "button") {
            const Kind = isOn === undefined ? Item : CheckboxItem;
            return (
                <Kind
                    key={index}
                    disabled={disabled}
                    {...(isOn !== undefined && { checked: isOn })}
                    onSelect={() => act(item.id)}
                >
                    {content}
                </Kind>
            );
        }
        if (enter) {
            const select = (event: Event) => {
                event.preventDefault();
                enter(index);
            };
            return (
                <Item key={index} disabled={disabled} onSelect={select}>
                    {content}
                </Item>
            );
        }
        return (
            <Sub key={index}>
                <SubTrigger disabled={disabled}>{content}</SubTrigger>
                <Portal>
                    <SubContent className="menu" collisionPadding={8}>
                        <Items parts={parts} menu={item} />
                    </SubContent>
                </Portal>
            </Sub>
        );
    });
}

export function MenuButton({ node }: { node: Menu }): ReactNode {
    const [path, setPath] = useState<number[]>([]);
    const shown = path.reduce((menu, index) => menu.items[index] as Menu, node);
    const isTool = node.look === "tool";
    const back = (event: Event) => {
        event.preventDefault();
        setPath(path.slice(0, -1));
    };
    return (
        <Dropdown.Root modal={false} onOpenChange={(open) => open && setPath([])}>
            <Dropdown.Trigger className={node.look} aria-label={node.label}>
                <Icon name={node.icon} />
                {!isTool && <span>{node.label}</span>}
                {!isTool && <Icon name="down" />}
            </Dropdown.Trigger>
            <Dropdown.Portal>
                <Dropdown.Content
                    className="menu"
                    align="start"
                    sideOffset={4}
                    collisionPadding={8}
                >
                    {path.length > 0 && (
                        <Dropdown.Item
                            className="heading"
                            aria-label={`Back from ${shown.label}`}
                            onSelect={back}
                        >
                            <Icon name="undo" />
                            {shown.label}
                        </Dropdown.Item>
                    )}
                    <Items
                        parts={Dropdown}
                        menu={shown}
                        enter={(index) => setPath([...path, index])}
                    />
                </Dropdown.Content>
            </Dropdown.Portal>
        </Dropdown.Root>
    );
}

export function Menus({ menus, isCompact }: { menus: Menu[]; isCompact: boolean }): ReactNode {
    if (isCompact)
        return (
            <MenuButton
                node={{ type: "menu", label: "Menu", icon: "menu", look: "tool", items: menus }}
            />
        );
    return (
        <Menubar.Root className="menubar" aria-label="Menus">
            {menus.map((menu) => (
                <Menubar.Menu key={menu.label}>
                    <Menubar.Trigger>{menu.label}</Menubar.Trigger>
                    <Menubar.Portal>
                        <Menubar.Content className="menu" sideOffset={4} collisionPadding={8}>
                            <Items parts={Menubar} menu={menu} />
                        </Menubar.Content>
                    </Menubar.Portal>
                </Menubar.Menu>
            ))}
        </Menubar.Root>
    );
}
