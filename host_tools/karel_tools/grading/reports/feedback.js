import { drawPictures } from "./pictures.js";

await drawPictures();
