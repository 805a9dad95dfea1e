import { OnCharacterMaterialErrorObservable } from "../plugins/index.js";
import { Studio } from "./studio.js";
import { connectAvatarTab } from "./ui/avatarTab.js";
import { connectExporting } from "./ui/exporting.js";
import { connectHeroTab } from "./ui/heroTab.js";
import { connectHistory, restoreHistory } from "./ui/historyControls.js";
import { connectLightingTab, connectGroomTab } from "./ui/optionTabs.js";
import { complain } from "./ui/notices.js";
import { connectOpening } from "./ui/opening.js";
import { ShadingTab } from "./ui/shadingTab.js";
import { connectTabs } from "./ui/tabs.js";
import { connectViewport, host } from "./ui/viewport.js";

const wantsWebGpu = new URLSearchParams(location.search).get("backend") === "webgpu" && "gpu" in navigator;

void restoreHistory().then(({ history, storage }) => {
  const studio = new Studio(host, wantsWebGpu ? "webgpu" : "webgl2", history);
  connectTabs();
  connectViewport(studio, new ShadingTab(studio));
  for (const connect of [connectHeroTab, connectAvatarTab, connectGroomTab, connectLightingTab, connectExporting])
    connect(studio);
  connectHistory(studio, storage);
  OnCharacterMaterialErrorObservable.add(complain);
  connectOpening(studio);
});
