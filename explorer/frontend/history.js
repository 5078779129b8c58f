// Streamlit makes two entries in the browser's history for one change of page. Back must not land
// on the first, which is a picture that nobody saw, so the second takes its place.

import { pathOf } from "./share.js";

export function keepHistoryTrue(stage) {
  const pushState = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const { frame } = stage;
    const { pathname } = new URL(url, location);
    const stays = Boolean(frame) && pathname === location.pathname;
    // st.switch_page writes the new query on the old page, and then the new page.
    const halfway = stays && !pathname.endsWith(`/${pathOf(frame.page)}`);
    // The menu writes the bare page, and then we add the data that came along.
    const completes = stays && !halfway && frame.carried && !location.search;
    if (history.state?.halfway || completes)
      history.replaceState({ ...state, halfway }, title, url);
    else pushState({ ...state, halfway }, title, url);
  };
}
