import { drawWorksheets } from "./worksheet_pictures.js";

await drawWorksheets(document);
