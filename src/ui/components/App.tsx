import { Box, Spacer, Text, useAnimation, useInput, usePaste, useWindowSize } from "ink";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { activityOf, commonKeyLine } from "../chrome.ts";
import { type Desk, paste, press } from "../input.ts";
import { keysIn } from "../keys.ts";
import { isTooSmall, layoutOf, type Size, SMALLEST } from "../layout.ts";
import { Rows } from "./Rows.tsx";
import { Rule, TitleRule } from "./Rule.tsx";

function Frame({ desk, size }: { desk: Desk; size: Size }): ReactNode {
  const state = useStore(desk.store);
  // Keeps the elapsed times running between events.
  useAnimation({ interval: 1000, isActive: Boolean(state.session?.progress) });
  const { page, width, header, content, notices, keys } = layoutOf(state, desk.act, size, Date.now());
  return (
    <>
      <Rows lines={header} />
      <TitleRule width={width} title={page.title} activity={activityOf(state)} />
      <Rows lines={content} />
      <Spacer />
      <Rows lines={notices} />
      <Rule width={width} aside={commonKeyLine(page)} />
      <Rows lines={keys} />
    </>
  );
}

function TooSmall({ size }: { size: Size }): ReactNode {
  return (
    <Text>
      The terminal is too small: {size.columns}x{size.rows}. unstick needs {SMALLEST.columns}x{SMALLEST.rows}.
      Make it larger, or press q to quit.
    </Text>
  );
}

export function App({ desk }: { desk: Desk }): ReactNode {
  const size = useWindowSize();
  useInput((input, key) => {
    for (const name of keysIn(input, key)) press(desk, size, name);
  });
  usePaste((text) => paste(desk, size, text));
  return (
    <Box flexDirection="column" height={size.rows} overflowY="hidden">
      {isTooSmall(size) ? <TooSmall size={size} /> : <Frame desk={desk} size={size} />}
    </Box>
  );
}
